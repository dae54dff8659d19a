description: Upserts of groups.
inputs:
  l:
    use: ../shared/fields.yaml
    source: {kafka: '${t}l', servers: '${servers}', group: '${t}group'}
    primary_key: [name, v]
output: {from: l, group: {by: [name], ttl: forever}, select: [name, COUNT(*) AS n, SUM(id) AS ids], sink: {kafka: '${t}rows', servers: '${servers}'}}
rejects: print
allow: [no-idle, no-late, ttl-forever]
