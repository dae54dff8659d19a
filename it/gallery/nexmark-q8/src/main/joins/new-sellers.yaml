description: The people who open an auction in the window in which they sign up.
inputs:
  person:
    fields: {id: long not null, name: string, date_time: {type: timestamp, format: epoch-millis}}
    time: {field: date_time, delay: 4s}
    source: {file: data/person.csv}
  auction:
    fields: {id: long not null, seller: long, date_time: {type: timestamp, format: epoch-millis}}
    time: {field: date_time, delay: 4s}
    source: {file: data/auction.csv}
join: {type: semi, left: person, right: auction, keys: {id: seller}, window: {type: tumbling, size: 10s}}
output:
  select: [id, name, window_start]
tests:
  - name: two auctions name their seller once, when the window closes
    steps:
      - person: {id: 1, name: Ada, date_time: 1000}
      - auction: [{id: 7, seller: 1, date_time: 2000}, {id: 8, seller: 1, date_time: 3000}]
      - watermark: 9998
      - expect: []
      - watermark: 9999
      - expect: [{id: 1, window_start: 1970-01-01T00:00:00Z}]
