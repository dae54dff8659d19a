inputs:
  l:
    fields: &fields {id: int not null, k: string, v: int, t: {type: timestamp, format: epoch-millis}}
    time: {field: t, delay: 10s}
    source: {file: '${dir}/l', watch: 50ms}
  r:
    fields: *fields
    time: {field: t, delay: 10s}
    source: {file: '${dir}/r', watch: 50ms}
join:
  left: l
  right: r
  keys: [k]
  type: left
  temporal: {}
output:
  select: [l.k AS left_key, r.k AS right_key, l.t AS left_time, l.v AS left_value, r.t AS right_time, r.v AS right_value]
rejects: print
job: {checkpoints: {dir: '${dir}/checkpoints', every: 1h}}
