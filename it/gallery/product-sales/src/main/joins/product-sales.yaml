description: Each product's sales in each hour, from events that can correct an order for a minute.
inputs:
  orders:
    fields: {id: long not null, items: 'array<row<product int, quantity int, price decimal(8,2)>>', at: timestamp}
    time: {field: at, delay: 5s}
    dedupe: {by: [id], within: 1m, keep: last}
    source: {file: data/orders.jsonl}
  products:
    fields: {id: int not null, name: string}
    source: {file: data/products.csv}
views:
  sales:
    from: orders
    unnest: {field: items, as: item}
    group: {by: [item.product], window: {type: tumbling, size: 1h}}
    select: [item.product, window_start AS hour, SUM(item.quantity * item.price) AS revenue]
join: {type: left, left: sales, right: products, keys: {product: id}, lookup: {}}
output:
  select: [name, hour, revenue]
tests:
  - name: only an order's last version is sold
    given:
      products: {id: 1, name: Tea}
      orders:
        - {id: 1, at: 2026-01-01 10:00:00, items: [{product: 1, quantity: 1, price: 2.50}]}
        - {id: 1, at: 2026-01-01 10:00:30, items: [{product: 1, quantity: 4, price: 2.50}]}
    expect: [{name: Tea, revenue: 10}]
