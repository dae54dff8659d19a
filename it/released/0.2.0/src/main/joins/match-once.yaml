description: Right rows that have been taken.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
join: {type: full, left: l, right: r, keys: [k], match: once, interval: {from: -4s, to: 9s}}
output: {select: [l.id, l.name, l.part, r.id AS r_id, r.price]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
