description: Unbounded joins by presence, by count, once, and of rows that only append.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
views:
  present:
    join: {left: l, right: r, type: anti, keys: [k, v], unbounded: {ttl: forever}}
    select: ["'present' AS kind", l.id]
  counted:
    join: {left: l, right: r, type: full, keys: [k, v], unbounded: {ttl: 300000d}}
    select: ["'counted' AS kind", l.name, r.price]
  taken:
    join: {left: l, right: r, keys: [k], match: once, unbounded: {ttl: forever}}
    select: ["'taken' AS kind", l.id, r.id AS r_id]
  appended:
    join: {left: l, right: r, keys: [k, v], emit: append, unbounded: {ttl: forever}}
    select: ["'appended' AS kind", l.id, r.id AS r_id]
outputs:
  of_present: {from: present}
  of_counted: {from: counted}
  of_taken: {from: taken}
  of_appended: {from: appended}
rejects: print
allow: [no-idle, no-late, ttl-forever]
