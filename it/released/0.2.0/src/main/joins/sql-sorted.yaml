description: An outer interval join in SQL that sorts its inputs for the window after it.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
join: {type: left, left: l, right: r, keys: [k], strategy: sql, interval: {from: -4s, to: 9s}}
output: {group: {by: [l.name], window: {type: tumbling, size: 25s}}, select: [l.name, window_end, COUNT(r.id) AS n]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
