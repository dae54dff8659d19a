description: Each auction's winning bid so far. Of equal bids, the earlier wins.
inputs:
  auction:
    fields: {id: long not null, category: long, date_time: timestamp, expires: timestamp}
    time: {field: date_time, delay: 4s}
    source: {file: data/auction.csv}
  bid:
    fields: {auction: long, bidder: long, price: long, date_time: timestamp}
    time: {field: date_time, delay: 4s}
    source: {file: data/bid.csv}
join:
  left: auction
  right: bid
  keys: {id: auction}
  condition: bid.date_time <= expires
  interval: {from: 0s, to: 1h} # No auction runs for longer.
output:
  select: [id, bidder, price, bid.date_time AS bid_at]
  top: {by: [id], order: [price DESC, bid_at], ttl: 2h}
tests:
  - name: a higher bid replaces the winner
    steps:
      - auction: {id: 1, category: 10, date_time: 2026-01-01 10:00:00, expires: 2026-01-01 10:00:30}
      - bid: {auction: 1, bidder: 7, price: 100, date_time: 2026-01-01 10:00:01}
      - expect: [{id: 1, price: 100}]
      - bid: {auction: 1, bidder: 8, price: 140, date_time: 2026-01-01 10:00:06}
      - bid: {auction: 1, bidder: 9, price: 140, date_time: 2026-01-01 10:00:07}
      - expect: [{id: 1, bidder: 8, price: 140}]
