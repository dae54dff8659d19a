inputs:
  l:
    fields: &fields {id: int not null, k: string, v: int, t: {type: timestamp, format: epoch-millis}}
    time: {field: t, delay: 5s}
    source: {file: '${dir}/l', watch: 50ms}
  r:
    fields: *fields
    time: {field: t, delay: 5s}
    dedupe: {by: [k], within: 8s, keep: last}
    source: {file: '${dir}/r', watch: 50ms}
  latest:
    fields: {id: int not null, k: string, v: int}
    primary_key: [id]
    source: {file: '${dir}/l', watch: 50ms}
views:
  partners:
    join: {type: left, left: l, right: r, keys: [k], interval: {from: -20s, to: 20s}}
    group: {each: l}
    select: [l.t, COUNT(r.id) AS n, ARRAY_AGG(r.v ORDER BY r.t DESC) AS all_v]
outputs:
  each: {from: partners}
  sliding:
    from: l
    group: {by: [k], window: {type: sliding, size: 30s, slide: 10s}}
    select: [k, window_end, AVG(CAST(v AS DECIMAL(4,1))) AS mean, COUNT(DISTINCT v) AS kinds, MAX(t) AS newest]
  sessions:
    from: l
    group: {by: [k], window: {type: session, gap: 7s}}
    select: [k, window_start, SUM(v) AS total]
  best:
    from: l
    select: [k, v, id]
    top: {by: [k], order: [v DESC], rows: 2, window: {type: tumbling, size: 1m}}
  totals:
    from: latest
    group: {by: [k], ttl: 10000d}
    select: [k, COUNT(*) AS n, MIN(v) AS least]
  leaders:
    from: latest
    select: [v, id]
    top: {order: [v DESC], rows: 3, ttl: forever}
rejects: print
job: {checkpoints: {dir: '${dir}/checkpoints', every: 1h}}
