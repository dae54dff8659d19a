description: A key with a part of every kind, in cumulative windows.
x-fields: &fields
  id: int not null
  k: long
  name: string
  day: date
  price: decimal(6,2)
  code: {expr: 'CAST(UPPER(name) AS BYTES)'}
  noon: {expr: "CAST(day AS TIMESTAMP) + INTERVAL '12' HOUR"}
  t: {type: timestamp, format: epoch-millis}
inputs:
  l: {use: ../shared/l.yaml, fields: *fields}
  r: {use: ../shared/r.yaml, fields: *fields}
join: {type: full, left: l, right: r, keys: [k, name, day, price, code, noon], window: {type: cumulative, size: 40s, step: 20s}}
output: {select: [l.id, l.code, r.id AS r_id, r.noon, window_end]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
