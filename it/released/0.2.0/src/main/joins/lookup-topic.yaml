description: A table that is loaded from a topic, and then gets no row that passes its filter.
inputs:
  l:
    use: ../shared/fields.yaml
    source: {kafka: '${t}l', servers: '${servers}', group: '${t}group'}
  r:
    use: ../shared/fields.yaml
    source: {kafka: '${t}r', servers: '${servers}', group: '${t}group'}
    primary_key: [id]
    filter: id < 110
join: {type: left, left: l, right: r, keys: {id: id - 100}, lookup: {}}
output: {select: [l.id, r.name], primary_key: [id], sink: {kafka: '${t}rows', servers: '${servers}'}}
rejects: print
allow: [no-idle, no-late, ttl-forever]
