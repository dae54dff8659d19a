description: Every kind of window, in logs and in cells.
inputs:
  l: {use: ../shared/l.yaml}
  r: {use: ../shared/r.yaml}
views:
  tumbling:
    join: {left: l, right: r, type: full, keys: [k], window: {type: tumbling, size: 25s}}
    select: ["'tumbling' AS kind", l.id, l.name, l.part, r.id AS r_id, r.price]
  latest:
    join: {left: l, right: r, type: left, keys: [k], match: last, window: {type: tumbling, size: 25s}}
    select: ["'latest' AS kind", l.id, l.name, l.part, r.id AS r_id, r.price]
  sliding:
    join: {left: l, right: r, type: full, keys: [k], condition: l.v = r.v, window: {type: sliding, size: 20s, slide: 10s}}
    select: ["'sliding' AS kind", l.id, l.name, l.part, r.id AS r_id, r.price, window_end]
  cumulative:
    join: {left: l, right: r, type: full, keys: [k], condition: l.v = r.v, window: {type: cumulative, size: 50s, step: 25s}}
    select: ["'cumulative' AS kind", l.id, l.name, l.part, r.id AS r_id, r.price, window_end]
  session:
    join: {left: l, right: r, type: full, keys: [k], window: {type: session, gap: 4s}}
    select: ["'session' AS kind", l.id, l.name, l.part, r.id AS r_id, r.price]
outputs:
  of_tumbling: {from: tumbling}
  of_latest: {from: latest}
  of_sliding: {from: sliding}
  of_cumulative: {from: cumulative}
  of_session: {from: session}
rejects: print
allow: [no-idle, no-late, ttl-forever]
