description: Intervals with the nearest partner, early rows and NULL keys that match. The buffer is too small for them.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
views:
  nearest:
    join: {left: l, right: r, type: left, keys: [k], match: nearest, interval: {from: -4s, to: 9s}}
    select: ["'nearest' AS kind", l.id, l.name, l.part, r.id AS r_id, r.price]
  earliest:
    join: {left: l, right: r, type: left, keys: [k], match: first, interval: {from: -4s, to: 9s}}
    select: ["'earliest' AS kind", l.id, l.name, l.part, r.id AS r_id, r.price]
  taken:
    join: {left: l, right: r, type: full, keys: [k], match: once, interval: {from: -4s, to: 9s}}
    select: ["'taken' AS kind", l.id, l.name, l.part, r.id AS r_id, r.price]
  early:
    join: {left: l, right: r, type: full, keys: [k], nulls: match, emit: early, interval: {from: -2s, to: 6s}}
    select: ["'early' AS kind", l.id, l.name, l.part, r.id AS r_id, r.price]
  keyless:
    join: {left: l, right: r, type: anti, condition: l.v = r.v AND l.k = r.k, interval: {from: -2s, to: 2s}}
    select: ["'keyless' AS kind", l.id]
outputs:
  of_nearest: {from: nearest}
  of_earliest: {from: earliest}
  of_taken: {from: taken}
  of_early: {from: early}
  of_keyless: {from: keyless}
rejects: print
allow: [no-idle, no-late, ttl-forever]
job: {state: rocksdb, config: {joingen.buffer-size: 2kb}}
