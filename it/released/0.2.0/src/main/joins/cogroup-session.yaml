description: Sessions on coGroup.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
join: {type: full, left: l, right: r, keys: [k], strategy: cogroup, window: {type: session, gap: 4s}}
output: {select: [l.id, l.name, l.part, r.id AS r_id, r.price]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
