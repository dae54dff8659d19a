description: A text key, in sliding windows.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
join: {type: full, left: l, right: r, keys: [name], condition: l.v = r.v, window: {type: sliding, size: 20s, slide: 10s, offset: 2s}}
output: {select: [l.id, l.name, l.part, r.id AS r_id, r.price, window_end]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
