description: Both kinds of dedupe.
inputs:
  l: {use: ../shared/l.yaml, dedupe: {by: [k], within: 8s, keep: last}}
  r: {use: ../shared/r.yaml, dedupe: {by: [name, day], within: 7s}}
join: {type: full, left: l, right: r, keys: [k], interval: {from: -4s, to: 9s}}
output: {select: [l.id, l.name, l.part, r.id AS r_id, r.price]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
