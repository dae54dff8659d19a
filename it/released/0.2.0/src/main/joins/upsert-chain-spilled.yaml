description: A chain of unbounded steps, with changes that the sink has not been given yet. The buffer is too small for them.
inputs:
  l:
    use: ../shared/fields.yaml
    source: {kafka: '${t}l', servers: '${servers}', group: '${t}group'}
    primary_key: [name, v]
  r:
    use: ../shared/fields.yaml
    source: {kafka: '${t}r', servers: '${servers}', group: '${t}group'}
    primary_key: [k]
    filter: k IS NOT NULL
  s:
    use: ../shared/fields.yaml
    source: {kafka: '${t}s', servers: '${servers}', group: '${t}group'}
    primary_key: [v]
join:
  - {type: left, left: l, right: r, keys: [k], unbounded: {ttl: forever}}
  - {type: left, right: s, keys: {r.v: v}, unbounded: {ttl: forever}}
output: {select: [l.name, l.v, l.id, r.id AS r_id, s.id AS s_id], primary_key: [name, v], sink: {kafka: '${t}rows', servers: '${servers}'}}
rejects: print
allow: [no-idle, no-late, ttl-forever]
job: {state: rocksdb, config: {joingen.buffer-size: 2kb}}
