description: Rows by primary key, and changes that the sink has not been given yet.
inputs:
  l:
    use: ../shared/fields.yaml
    source: {kafka: '${t}l', servers: '${servers}', group: '${t}group'}
    primary_key: [name, v]
  r:
    use: ../shared/fields.yaml
    source: {kafka: '${t}r', servers: '${servers}', group: '${t}group'}
    primary_key: [price]
join: {type: left, left: l, right: r, keys: [price], unbounded: {ttl: forever}}
output: {select: [l.name, l.v, l.id, r.id AS r_id], primary_key: [name, v], sink: {kafka: '${t}rows', servers: '${servers}'}}
rejects: print
allow: [no-idle, no-late, ttl-forever]
