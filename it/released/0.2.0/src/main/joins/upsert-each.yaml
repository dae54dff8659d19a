description: Upserts of every change, whose key moves.
inputs:
  l:
    use: ../shared/fields.yaml
    source: {kafka: '${t}l', servers: '${servers}', group: '${t}group'}
    primary_key: [name, v]
output: {from: l, select: [id, name, v], primary_key: [id], sink: {kafka: '${t}rows', servers: '${servers}', upserts: each}}
rejects: print
allow: [no-idle, no-late, ttl-forever]
