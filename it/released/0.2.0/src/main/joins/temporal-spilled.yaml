description: Versions in cells, and rows that wait in logs. The buffer is too small for them.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
views:
  newest:
    join: {left: l, right: r, type: left, keys: [k], temporal: {}}
    select: ["'newest' AS kind", l.id, l.name, l.part, r.id AS r_id, r.price]
  recent:
    join: {left: l, right: r, type: left, keys: [name], temporal: {max_age: 3s}}
    select: ["'recent' AS kind", l.id, l.name, l.part, r.id AS r_id, r.price]
outputs:
  of_newest: {from: newest}
  of_recent: {from: recent}
rejects: print
allow: [no-idle, no-late, ttl-forever]
job: {state: rocksdb, config: {joingen.buffer-size: 2kb}}
