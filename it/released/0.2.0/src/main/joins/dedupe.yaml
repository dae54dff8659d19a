description: Rows that wait in dedupe, and the last kept ones.
inputs:
  l: {use: ../shared/l.yaml, dedupe: {by: [name, day, price], within: 15s}}
  r: {use: ../shared/r.yaml}
join: {type: left, left: l, right: r, keys: [k], window: {type: tumbling, size: 20s}}
output: {select: [l.id, l.name, l.part, r.id AS r_id, r.price]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
