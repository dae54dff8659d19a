description: Two intervals, the second measured from the first right input.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
  s: {use: ../shared/s.yaml}
join:
  - {type: left, left: l, right: r, keys: [k], interval: {from: 0s, to: 9s, exclusive: to}}
  - {type: left, right: s, keys: {l.k: k}, interval: {of: r, from: 0s, to: 6s}}
output: {select: [l.id, l.name, r.id AS r_id, s.id AS s_id]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
