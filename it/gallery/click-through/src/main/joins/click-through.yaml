description: The part of each campaign's impressions in each minute that are clicked within ten minutes.
inputs:
  impressions:
    fields: {id: long not null, campaign: string, at: timestamp}
    time: {field: at, delay: 5s}
    source: {file: data/impressions.csv}
  clicks:
    fields: {impression: long, at: timestamp}
    time: {field: at, delay: 5s}
    source: {file: data/clicks.csv}
join:
  type: left
  left: impressions
  right: clicks
  keys: {id: impression}
  interval: {from: 0s, to: 10m}
  match: first # A second click on one impression does not count.
output:
  group: {by: [campaign], window: {type: tumbling, size: 1m}}
  select:
    - campaign
    - window_start AS minute
    - COUNT(*) AS shown
    - COUNT(impression) AS clicked
    - ROUND(CAST(COUNT(impression) AS DOUBLE) / COUNT(*), 2) AS rate
tests:
  - name: a minute waits for the clicks on its last impression
    steps:
      - impressions: [{id: 1, campaign: tea, at: 2026-01-01 10:00:10}, {id: 2, campaign: tea, at: 2026-01-01 10:00:59}]
      - watermark: 2026-01-01 10:10:00
      - expect: []
      - clicks: {impression: 2, at: 2026-01-01 10:10:30}
      - watermark: 2026-01-01 10:11:00
      - expect: [{shown: 2, clicked: 1, rate: 0.5}]
