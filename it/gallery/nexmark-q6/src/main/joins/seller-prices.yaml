description: For each auction that has sold, the average of its seller's last ten closing prices.
inputs:
  auction:
    fields: {id: long not null, seller: long, date_time: timestamp, expires: timestamp}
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
    select: [id, seller, MAX(price) AS final]
output:
  from: winning
  over: {by: [seller], rows: 10, ttl: 90d} # In the order in which the auctions opened.
  select: [seller, id, AVG(final) AS average]
tests:
  - name: a second auction is averaged with the first
    steps:
      - auction: {id: 1, seller: 5, date_time: 2026-01-01 10:00:00, expires: 2026-01-01 10:00:30}
      - auction: {id: 2, seller: 5, date_time: 2026-01-01 10:00:02, expires: 2026-01-01 10:00:30}
      - bid: {auction: 2, bidder: 7, price: 300, date_time: 2026-01-01 10:00:05}
      - bid: {auction: 1, bidder: 7, price: 100, date_time: 2026-01-01 10:00:06}
      - expect: []
      - watermark: 2026-01-01 11:01:00
      - expect: [{id: 1, average: 100}, {id: 2, average: 200}]
