description: A temporal join in SQL.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
join: {type: left, left: l, right: r, keys: [k], condition: r.v > 0, strategy: sql, temporal: {}}
output: {select: [l.id, l.name, r.id AS r_id, r.price]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
