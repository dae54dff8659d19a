description: An accumulator beside each left row.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
views:
  in_interval:
    join: {left: l, right: r, type: left, keys: [k], interval: {from: -4s, to: 9s}}
    group: {each: l}
    select: ["'in_interval' AS kind", l.id, COUNT(r.id) AS n, SUM(r.v) AS ints, AVG(r.k) AS mean_long,
      SUM(CAST(r.v AS DOUBLE) / 4) AS doubles, ARRAY_AGG(r.id ORDER BY r.t DESC) AS ids]
  in_window:
    join: {left: l, right: r, type: left, keys: [k], window: {type: tumbling, size: 25s}}
    group: {each: l}
    select: ["'in_window' AS kind", l.id, COUNT(DISTINCT r.v) AS kinds, AVG(r.price) AS mean]
outputs:
  of_in_interval: {from: in_interval}
  of_in_window: {from: in_window}
rejects: print
allow: [no-idle, no-late, ttl-forever]
