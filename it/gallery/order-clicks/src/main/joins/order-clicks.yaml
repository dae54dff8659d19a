description: Each order, with the pages that its customer clicked in the hour before.
inputs:
  orders:
    fields: {id: long not null, customer: string, at: timestamp}
    time: {field: at, delay: 5s}
    source: {file: data/orders.csv}
  clicks:
    fields: {customer: string, page: string not null, at: timestamp}
    time: {field: at, delay: 5s}
    source: {file: data/clicks.csv}
join: {type: left, left: orders, right: clicks, keys: [customer], interval: {from: -1h, to: 0s}}
output:
  group: {each: orders}
  select:
    - id
    - COUNT(page) AS clicks
    - ARRAY_AGG(page ORDER BY clicks.at) FILTER (WHERE page IS NOT NULL) AS pages
tests:
  - name: the pages are in the order of their times
    given:
      clicks: [{customer: ada, page: cart, at: 2026-01-01 10:59:02}, {customer: ada, page: tea, at: 2026-01-01 10:59:00}]
      orders: {id: 1, customer: ada, at: 2026-01-01 11:00:00}
    expect: [{id: 1, pages: [tea, cart]}]
