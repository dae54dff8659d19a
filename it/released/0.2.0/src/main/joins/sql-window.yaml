description: Two window joins in SQL, with a nested field and a condition in Java.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
  s: {use: ../shared/s.yaml}
join:
  - {type: full, left: l, right: r, keys: [k], condition: ABS(l.v - r.v) < 1, strategy: sql, window: {type: sliding, size: 20s, slide: 10s, offset: 2s}}
  - {type: semi, right: s, keys: {l.k: k}, strategy: sql, window: {type: sliding, size: 20s, slide: 10s, offset: 2s}}
output: {select: [l.id, l.name, l.part, r.id AS r_id, r.price]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
