description: A regular join in SQL, with a ttl for each input.
inputs:
  l: {use: ../shared/l.yaml, primary_key: [name, v]}
  r: {use: ../shared/r.yaml}
join: {type: left, left: l, right: r, keys: [k, v], strategy: sql, unbounded: {ttl: {l: 300000d, r: forever}}}
output: {select: [l.id, l.name, r.id AS r_id, r.price]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
