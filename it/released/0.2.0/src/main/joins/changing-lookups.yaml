description: Rows that change, with the partners that a file, a keyed table and a broadcast table gave them.
inputs:
  l: {use: ../shared/l.yaml, primary_key: [name, v]}
  labels: {fields: {k: long, label: string}, source: {file: '${dir}/table.csv'}}
  keyed: {fields: {k: long, label: string}, primary_key: [k], source: {file: '${dir}/table.csv'}}
  ranges: {fields: {k: long, label: string}, primary_key: [k], source: {file: '${dir}/table.csv'}}
join:
  - {type: left, left: l, right: labels, keys: [k], lookup: {}}
  - {type: left, right: keyed, keys: {l.v: k}, lookup: {}}
  - {type: left, right: ranges, condition: l.v BETWEEN ranges.k AND ranges.k + 1, lookup: {}}
output: {select: [l.id, l.part, labels.label, keyed.label AS keyed_label, ranges.label AS range_label]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
