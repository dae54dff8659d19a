inputs:
  rides:
    fields: {id: long not null, started: timestamp}
    time: {field: started}
    source: {file: '${dir}/rides.csv'}
  fares:
    fields: {ride: long, amount: decimal(6,2), paid: timestamp}
    time: {field: paid}
    source: {file: '${dir}/fares.jsonl'}
join:
  type: left
  left: rides
  right: fares
  keys: {id: ride}
  interval: {from: 0s, to: 1h}
output:
  select: [id, amount]
  sink: {file: '${dir}/out'}
tests:
  - name: a fare for a ride that is over is late
    steps:
      - rides: {id: 1, started: 2026-01-01T10:00:00Z}
      - watermark: 2026-01-01T11:00:00Z
      - fares: {ride: 1, amount: 5, paid: 2026-01-01T10:30:00Z}
    expect: [{id: 1, amount: null}]
    expect_late: [{ride: 1}]
