description: Every accumulator of rows that change, a total, and top rows.
inputs:
  l: {use: ../shared/l.yaml, primary_key: [name, v]}
  r: {use: ../shared/r.yaml}
views:
  changing:
    from: l
    group: {by: [day], ttl: 300000d}
    select: ["'changing' AS kind", day,
      COUNT(*) AS n, COUNT(part) AS parts, SUM(v) AS ints, SUM(k) AS longs, SUM(CAST(v AS SMALLINT)) AS shorts, SUM(price) AS decimals,
      SUM(CAST(v AS DOUBLE) / 4) AS doubles, SUM(CAST(v AS FLOAT) / 2) AS floats, AVG(id) AS mean_int, AVG(k) AS mean_long, AVG(price) AS mean_decimal,
      AVG(CAST(v AS DOUBLE) / 4) AS mean_double, AVG(CAST(v AS FLOAT)) AS mean_float, MIN(name) AS least, MAX(t) AS newest, MAX(CAST(v AS DOUBLE)) AS most,
      COUNT(DISTINCT v) AS kinds, SUM(DISTINCT v) AS distinct_ints, AVG(DISTINCT CAST(v AS DOUBLE)) AS distinct_doubles,
      SUM(v) FILTER (WHERE k > 2) AS some, ARRAY_AGG(id ORDER BY t DESC) AS ids]
  growing:
    from: r
    group: {by: [day], ttl: forever}
    select: ["'growing' AS kind", day,
      COUNT(*) AS n, COUNT(part) AS parts, SUM(v) AS ints, SUM(k) AS longs, SUM(CAST(v AS SMALLINT)) AS shorts, SUM(price) AS decimals,
      SUM(CAST(v AS DOUBLE) / 4) AS doubles, SUM(CAST(v AS FLOAT) / 2) AS floats, AVG(id) AS mean_int, AVG(k) AS mean_long, AVG(price) AS mean_decimal,
      AVG(CAST(v AS DOUBLE) / 4) AS mean_double, AVG(CAST(v AS FLOAT)) AS mean_float, MIN(name) AS least, MAX(t) AS newest, MAX(CAST(v AS DOUBLE)) AS most,
      COUNT(DISTINCT v) AS kinds, SUM(DISTINCT v) AS distinct_ints, AVG(DISTINCT CAST(v AS DOUBLE)) AS distinct_doubles,
      SUM(v) FILTER (WHERE k > 2) AS some, ARRAY_AGG(id ORDER BY t DESC) AS ids]
  total:
    from: l
    group: {ttl: forever}
    select: ["'total' AS kind", COUNT(*) AS n, SUM(id) AS ids]
  leaders:
    from: l
    top: {order: [id DESC], rows: 3, ttl: forever}
    select: ["'leaders' AS kind", name, id]
  records:
    from: r
    top: {by: [name], order: [v DESC], ttl: forever}
    select: ["'records' AS kind", name, v, id]
outputs:
  of_changing: {from: changing}
  of_growing: {from: growing}
  of_total: {from: total}
  of_leaders: {from: leaders}
  of_records: {from: records}
rejects: print
allow: [no-idle, no-late, ttl-forever]
