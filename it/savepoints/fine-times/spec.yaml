inputs:
  l:
    fields: &fields {id: int not null, k: string, v: int, t: {type: timestamp(9), format: epoch-nanos}, at: {expr: CAST(t AS TIME)}}
    time: {field: t}
    dedupe: {by: [at, v], within: 1ms}
    source: {file: '${dir}/l', watch: 50ms}
  r:
    fields: *fields
    time: {field: t}
    source: {file: '${dir}/r', watch: 50ms}
join: {type: left, left: l, right: r, keys: [v], interval: {from: -1ms, to: 1ms}, condition: l.at <> r.at, match: nearest}
output:
  select: [l.at, r.at AS partner]
rejects: print
job: {checkpoints: {dir: '${dir}/checkpoints', every: 1h}}
