description: Times with nanoseconds, and a time of day.
x-fields: &fields {id: int not null, k: long, v: int, t: {type: timestamp(9), format: epoch-millis}, at: {expr: CAST(t AS TIME)}}
inputs:
  l: {use: ../shared/l.yaml, fields: *fields}
  r: {use: ../shared/r.yaml, fields: *fields}
join: {type: left, left: l, right: r, keys: [k], match: nearest, interval: {from: -4s, to: 9s}}
output: {select: [l.id, l.at, r.id AS r_id, r.t]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
