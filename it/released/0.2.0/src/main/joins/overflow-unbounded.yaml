description: Changing inputs with more rows than the buffer holds.
inputs:
  l: {use: ../shared/l.yaml, primary_key: [name, v]}
  r: {use: ../shared/r.yaml, primary_key: [day, v]}
join: {type: full, left: l, right: r, keys: [k], unbounded: {ttl: 300000d}}
output: {select: [l.id, l.name, l.part, r.id AS r_id, r.price]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
job: {state: rocksdb, config: {joingen.buffer-size: 2kb}}
