description: The average price at which the auctions of each category close.
inputs:
  auction:
    fields: {id: long not null, category: long, date_time: timestamp, expires: timestamp}
    time: {field: date_time, delay: 4s}
    source: {file: data/auction.csv}
  bid:
    fields: {auction: long, bidder: long, price: long, date_time: timestamp}
    time: {field: date_time, delay: 4s}
    source: {file: data/bid.csv}
views:
  winning:
    join:
      left: auction
      right: bid
      keys: {id: auction}
      condition: bid.date_time <= expires
      interval: {from: 0s, to: 1h} # No auction runs for longer.
    group: {each: auction}
    select: [id, category, MAX(price) AS final]
output:
  from: winning
  group: {by: [category], ttl: forever}
  select: [category, AVG(final) AS average]
tests:
  - name: an auction counts once no more bids can come
    steps:
      - auction: {id: 1, category: 10, date_time: 2026-01-01 10:00:00, expires: 2026-01-01 10:00:30}
      - bid: {auction: 1, bidder: 7, price: 100, date_time: 2026-01-01 10:00:01}
      - bid: {auction: 1, bidder: 7, price: 140, date_time: 2026-01-01 10:00:06}
      - bid: {auction: 1, bidder: 7, price: 900, date_time: 2026-01-01 10:00:31}
      - expect: []
      - watermark: 2026-01-01 11:00:00
      - expect: [{category: 10, average: 140}]
