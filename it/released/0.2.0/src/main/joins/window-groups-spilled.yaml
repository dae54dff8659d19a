description: Every accumulator in windows and sessions, and top rows. The buffer is too small for them.
inputs:
  l: {use: ../shared/l.yaml}
views:
  tumbling:
    from: l
    group: {by: [day], window: {type: tumbling, size: 25s}}
    select: ["'tumbling' AS kind", day, window_end,
      COUNT(*) AS n, COUNT(part) AS parts, SUM(v) AS ints, SUM(k) AS longs, SUM(CAST(v AS SMALLINT)) AS shorts, SUM(price) AS decimals,
      SUM(CAST(v AS DOUBLE) / 4) AS doubles, SUM(CAST(v AS FLOAT) / 2) AS floats, AVG(id) AS mean_int, AVG(k) AS mean_long, AVG(price) AS mean_decimal,
      AVG(CAST(v AS DOUBLE) / 4) AS mean_double, AVG(CAST(v AS FLOAT)) AS mean_float, MIN(name) AS least, MAX(t) AS newest, MAX(CAST(v AS DOUBLE)) AS most,
      COUNT(DISTINCT v) AS kinds, SUM(DISTINCT v) AS distinct_ints, AVG(DISTINCT CAST(v AS DOUBLE)) AS distinct_doubles,
      SUM(v) FILTER (WHERE k > 2) AS some, ARRAY_AGG(id ORDER BY t DESC) AS ids]
  sliding:
    from: l
    group: {by: [name, CAST(v AS DOUBLE)], window: {type: sliding, size: 30s, slide: 10s}}
    select: ["'sliding' AS kind", name, window_end, SUM(id) AS total]
  cumulative:
    from: l
    group: {window: {type: cumulative, size: 60s, step: 10s}}
    select: ["'cumulative' AS kind", window_end, AVG(CAST(id AS DOUBLE)) AS mean]
  session:
    from: l
    group: {by: [k], window: {type: session, gap: 7s}}
    select: ["'session' AS kind", k, window_start, SUM(v) AS total]
  best:
    from: l
    top: {by: [name], order: [v DESC], rows: 2, window: {type: tumbling, size: 1m}}
    select: ["'best' AS kind", name, v, id]
outputs:
  of_tumbling: {from: tumbling}
  of_sliding: {from: sliding}
  of_cumulative: {from: cumulative}
  of_session: {from: session}
  of_best: {from: best}
rejects: print
allow: [no-idle, no-late, ttl-forever]
job: {state: rocksdb, config: {joingen.buffer-size: 2kb}}
