description: The clock of rows that are stamped on arrival.
inputs:
  l: {use: ../shared/l.yaml, time: processing}
  r: {use: ../shared/r.yaml, time: processing}
join: {left: l, right: r, keys: [k, v], interval: {from: -300000d, to: 300000d}}
output: {select: [l.id, l.name, l.part, r.id AS r_id, r.price]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
