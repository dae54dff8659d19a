description: Row types that have the class names of a later input and of the step.
inputs:
  l:
    use: ../shared/l.yaml
    fields: {id: int, k: long, r: row<a int>, step: row<b int>, t: {type: timestamp, format: epoch-millis}}
  r: {use: ../shared/r.yaml, dedupe: {by: [k], within: 5s}}
join: {type: left, left: l, right: r, keys: [k], interval: {from: -4s, to: 9s}}
output: {select: [l.id, r.id AS r_id, r.name]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
