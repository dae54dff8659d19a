description: The highest bids of every ten seconds.
inputs:
  bid:
    fields: {auction: long, bidder: long, price: long, date_time: timestamp}
    time: {field: date_time, delay: 4s}
    source: {file: data/bid.csv}
views:
  highest:
    from: bid
    group: {window: &window {type: tumbling, size: 10s}}
    select: [MAX(price) AS most]
join: {left: bid, right: highest, keys: {price: most}, window: *window}
output:
  select: [auction, bidder, price]
tests:
  - name: equal bids both win
    steps:
      - bid: {auction: 1, bidder: 7, price: 100, date_time: 2026-01-01 10:00:01}
      - bid: {auction: 1, bidder: 7, price: 140, date_time: 2026-01-01 10:00:06}
      - bid: {auction: 1, bidder: 8, price: 140, date_time: 2026-01-01 10:00:07}
      - watermark: 2026-01-01 10:00:10
      - expect: [{bidder: 7, price: 140}, {bidder: 8, price: 140}]
