inputs:
  l:
    fields: &fields {id: int not null, k: string, v: int, t: {type: timestamp, format: epoch-millis}}
    primary_key: [id]
    source: {file: '${dir}/l', watch: 50ms}
  keyed: &table
    fields: *fields
    primary_key: [t]
    filter: t <= TIMESTAMP '1970-01-01 00:00:20'
    source: {file: '${dir}/r'}
  everywhere: *table
join:
  - {type: left, left: l, right: keyed, keys: [k], condition: l.v > keyed.v, lookup: {}}
  - {type: left, right: everywhere, condition: l.id BETWEEN everywhere.id AND everywhere.id + 1, lookup: {}}
output:
  select: [l.id, l.t, keyed.t AS keyed_time, everywhere.t AS other_time]
rejects: print
job: {checkpoints: {dir: '${dir}/checkpoints', every: 1h}}
