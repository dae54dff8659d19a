description: An interval join in SQL, with its condition in the query.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
join: {type: full, left: l, right: r, keys: [k], condition: "l.v + 1 > r.v AND NOT (r.name = 'Ada' OR r.id IS NULL) AND l.k < 3000000000", strategy: sql, interval: {from: -4s, to: 9s}}
output: {select: [l.id, l.name, r.id AS r_id, r.price]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
