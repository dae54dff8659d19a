inputs:
  clicks: &events
    fields: {id: long not null, kind: string, email: string, user: {expr: LOWER(email)}, at: timestamp}
    time: {field: at, delay: 1m}
    filter: kind = 'click'
    dedupe: {by: [id], within: 1h}
    source: {file: events.jsonl}
  buys: {<<: *events, filter: kind = 'buy'}
join: {type: left, left: buys, right: clicks, keys: [user], interval: {from: -1d, to: 0s}, match: last}
outputs:
  credited: {select: [buys.id, clicks.id AS click], where: clicks.id IS NOT NULL, sink: {file: out/credited}}
  direct: {select: [buys.id], where: clicks.id IS NULL}
late: drop
allow: [no-idle]
tests:
  - name: a buy without a click is direct
    given: {buys: [{id: 1, kind: buy, at: 2026-01-01T10:00:00Z}]}
    expect: {direct: [{id: 1}], credited: []}
