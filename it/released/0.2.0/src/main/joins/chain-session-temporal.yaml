description: Open sessions that hold a temporal step back.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
  s: {use: ../shared/s.yaml}
join:
  - {type: left, left: l, right: r, keys: [k], window: {type: session, gap: 4s}}
  - {type: left, right: s, keys: {l.k: k}, temporal: {max_age: 20s}}
output: {select: [l.id, l.name, r.id AS r_id, s.id AS s_id]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
