description: An interval with more rows than its buffer holds.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
join: {type: full, left: l, right: r, keys: [k], interval: {from: -4s, to: 9s}}
output: {select: [l.id, l.name, l.part, r.id AS r_id, r.price]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
job: {state: rocksdb, config: {joingen.buffer-size: 2kb}}
