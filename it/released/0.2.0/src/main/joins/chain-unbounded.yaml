description: Counted rows, and a changelog into a second step.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
  s: {use: ../shared/s.yaml}
join:
  - {type: left, left: l, right: r, keys: [k, v], unbounded: {ttl: forever}}
  - {type: left, right: s, keys: {l.k: k, l.v: v}, unbounded: {ttl: 300000d}}
output: {select: [l.id, l.name, r.id AS r_id, s.id AS s_id]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
