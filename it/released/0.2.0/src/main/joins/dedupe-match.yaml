description: Dedupe ahead of match, which puts rows back in order by a key of several parts.
inputs:
  l: {use: ../shared/l.yaml, dedupe: {by: [k, v], within: 6s}}
  r: {use: ../shared/r.yaml, dedupe: {by: [k, v], within: 6s}}
join: {type: left, left: l, right: r, keys: [name, day, price], match: first, interval: {from: -4s, to: 9s}}
output: {select: [l.id, l.name, l.part, r.id AS r_id, r.price]}
rejects: print
allow: [no-idle, no-late, ttl-forever]
