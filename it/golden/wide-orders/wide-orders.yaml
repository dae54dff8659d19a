description: Paid orders with their exchange rate, their product and their current customer.
inputs:
  orders:
    fields: {id: long not null, customer: long, product: int, currency: string, placed_at: timestamp}
    time: {field: placed_at, delay: 5s}
    source: {file: orders}
  rates:
    fields: {currency: string, rate: decimal(12,6), since: timestamp}
    time: {field: since}
    primary_key: [currency]
    source: {file: rates.jsonl, format: debezium-json}
  products:
    fields: {id: int, title: string}
    source: {jdbc: '${DB}', table: shop.products, user: reader, password: '${DB_PASSWORD}'}
  customers:
    fields: {id: long, name: string}
    primary_key: [id]
    source: {file: customers.csv}
join:
  - {type: left, left: orders, right: rates, keys: [currency], temporal: {max_age: 1d}}
  - {right: products, keys: {orders.product: id}, lookup: {cache: {rows: 1000, ttl: 5m}}}
  - {type: left, right: customers, keys: {orders.customer: id}, unbounded: {ttl: {orders: 30d, customers: forever}}}
output:
  select: [orders.id, rate, title, name]
late: print
