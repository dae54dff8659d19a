description: Rows that wait for a database which was away at the savepoint.
inputs:
  l: {use: ../shared/l.yaml}
  labels: {fields: {k: long, label: string}, source: {jdbc: '${url}', table: labels}}
join: {type: left, left: l, right: labels, keys: [k], lookup: {retry: {attempts: 1000}}}
output: {select: [l.id, l.part, label]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
