description: A lookup in a file, ahead of a step that needs time.
inputs:
  l: {use: ../shared/l.yaml}
  labels: {fields: {k: long, label: string}, source: {file: '${dir}/table.csv'}}
  r: {use: ../shared/r.yaml}
join:
  - {type: left, left: l, right: labels, keys: [k], lookup: {}}
  - {type: left, right: r, keys: {l.k: k}, interval: {from: -4s, to: 9s}}
output: {select: [l.id, label, r.id AS r_id]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
