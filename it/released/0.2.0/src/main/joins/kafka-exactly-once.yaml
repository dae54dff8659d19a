description: Offsets and transactions.
inputs:
  l:
    use: ../shared/fields.yaml
    source: {kafka: '${t}l', servers: '${servers}', group: '${t}group'}
  r:
    use: ../shared/fields.yaml
    source: {kafka: '${t}r', servers: '${servers}', group: '${t}group'}
join: {type: full, left: l, right: r, keys: [k], interval: {from: -4s, to: 9s}}
output: {select: [l.id, l.name, l.part, r.id AS r_id, r.price], sink: {kafka: '${t}rows', servers: '${servers}', delivery: exactly-once}}
rejects: print
allow: [no-idle, no-late, ttl-forever]
