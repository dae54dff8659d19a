description: Each finished ride with its length and its fare.
inputs:
  starts: {use: ../shared/ride-events.yaml, filter: event = 'start'}
  ends: {use: ../shared/ride-events.yaml, filter: event = 'end'}
  fares:
    fields: {ride: long, total: decimal(6,2), paid_at: timestamp}
    time: {field: paid_at, delay: 1m}
    source: {file: data/fares.jsonl}
join:
  - {left: starts, right: ends, keys: [ride], interval: {from: 0s, to: 3h}}
  - {type: left, right: fares, keys: {starts.ride: ride}, interval: {of: ends, from: -5m, to: 15m}, match: first}
output:
  select: [starts.ride, starts.driver, TIMESTAMPDIFF(MINUTE, starts.at, ends.at) AS minutes, total]
tests:
  - name: a fare that is sent twice counts once
    given:
      starts: [{ride: 1, event: start, at: 2026-05-01T08:00:00Z}]
      ends: [{ride: 1, event: end, at: 2026-05-01T08:20:00Z}]
      fares: [{ride: 1, total: 18.50, paid_at: 2026-05-01T08:21:00Z}, {ride: 1, total: 18.50, paid_at: 2026-05-01T08:22:00Z}]
    expect: [{ride: 1, minutes: 20, total: 18.50}]
