description: A second step in the windows of the first.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
  s: {use: ../shared/s.yaml}
join:
  - {type: left, left: l, right: r, keys: [k], condition: l.v = r.v, window: {type: sliding, size: 20s, slide: 10s, offset: 2s}}
  - {type: left, right: s, keys: {l.k: k}, condition: l.v = s.v, window: {type: sliding, size: 20s, slide: 10s, offset: 2s}}
output: {select: [l.id, l.name, r.id AS r_id, s.id AS s_id]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
