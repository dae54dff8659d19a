inputs:
  l:
    fields: &fields {id: int not null, k: string, v: int, t: {type: timestamp, format: epoch-millis}}
    time: {field: t, delay: 10s}
    source: {file: '${dir}/l', watch: 50ms}
  r:
    fields: *fields
    time: {field: t, delay: 10s}
    source: {file: '${dir}/r', watch: 50ms}
views:
  nearest:
    join: {type: left, left: l, right: r, keys: [k], interval: {from: -8s, to: 15s}, condition: l.v > r.v, match: nearest}
    select: ["'nearest' AS kind", l.t AS left_time, r.t AS right_time]
  early:
    join: {type: full, left: l, right: r, keys: [v], nulls: match, interval: {from: -2s, to: 6s}, emit: early}
    select: ["'early' AS kind", l.t AS left_time, r.t AS right_time]
  once:
    join: {left: l, right: r, keys: {l.v: r.id}, unbounded: {ttl: forever}, match: once}
    select: ["'once' AS kind", l.t AS left_time, r.t AS right_time]
outputs:
  of_nearest: {from: nearest}
  of_early: {from: early}
  of_once: {from: once}
rejects: print
job: {checkpoints: {dir: '${dir}/checkpoints', every: 1h}}
