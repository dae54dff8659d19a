inputs:
  by_id:
    fields: {id: int not null, k: string, v: int}
    primary_key: [id]
    source: {file: '${dir}/l', watch: 50ms}
  by_key:
    fields: {k: string not null, v: int}
    primary_key: [k]
    source: {file: '${dir}/r', watch: 50ms}
  all_rows:
    fields: {id: int not null, v: int}
    source: {file: '${dir}/r', watch: 50ms}
views:
  keyed:
    join: {type: full, left: by_id, right: by_key, keys: [k], condition: by_id.v > by_key.v, unbounded: {ttl: forever}}
    select: [by_id.id, by_id.v AS left_value, by_key.k, by_key.v AS right_value]
  counted:
    join: {type: left, left: all_rows, right: by_id, keys: [v], unbounded: {ttl: 10000d}}
    select: [all_rows.v, by_id.id]
outputs:
  keyed_rows: {from: keyed}
  counted_rows: {from: counted}
rejects: print
job: {checkpoints: {dir: '${dir}/checkpoints', every: 1h}}
