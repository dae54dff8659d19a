inputs:
  l: &rows
    fields: {id: int, k: string, v: int, t: {type: timestamp, format: epoch-millis}}
    time: {field: t, delay: 3s}
    source: {file: '${dir}/l', watch: 50ms}
  r: {<<: *rows, source: {file: '${dir}/r', watch: 50ms}}
views:
  recent:
    union: [l, r]
    over: {by: [k], range: 20s}
    select: [id, k, v, CAST(t AS DATETIME(6)) AS at, MAX(v) AS most, VAR_POP(v) AS spread]
output:
  from: recent
  over: {by: [k], rows: 3, order: [v], ttl: forever}
  select: [id, most, spread, SUM(v) AS total, FIRST_VALUE(at ORDER BY at) AS since, 'LAG(v, 4) AS before', ROW_NUMBER() AS place]
rejects: print
job: {checkpoints: {dir: '${dir}/checkpoints', every: 1h}}
