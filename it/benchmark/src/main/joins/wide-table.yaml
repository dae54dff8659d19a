inputs:
  items:
    fields: {id: long not null, order_id: long, product_id: long, amount: int, note: string}
    primary_key: [id]
    source: {kafka: '${topics}items', servers: '${servers}', format: debezium-json}
  orders:
    fields: {id: long not null, customer_id: long, amount: int, note: string}
    primary_key: [id]
    source: {kafka: '${topics}orders', servers: '${servers}', format: debezium-json}
  payments:
    fields: {id: long not null, amount: int, note: string}
    primary_key: [id]
    source: {kafka: '${topics}payments', servers: '${servers}', format: debezium-json}
  customers:
    fields: {id: long not null, amount: int, note: string}
    primary_key: [id]
    source: {kafka: '${topics}customers', servers: '${servers}', format: debezium-json}
  products:
    fields: {id: long not null, amount: int, note: string}
    primary_key: [id]
    source: {kafka: '${topics}products', servers: '${servers}', format: debezium-json}
join:
  - {left: items, right: orders, keys: {order_id: id}, unbounded: &forever {ttl: forever}}
  - {type: left, right: payments, keys: {orders.id: id}, unbounded: *forever}
  - {right: customers, keys: {customer_id: id}, unbounded: *forever}
  - {right: products, keys: {product_id: id}, unbounded: *forever}
output:
  select: [items.id, order_id, product_id, customer_id,
           items.amount AS items_amount, items.note AS items_note,
           orders.amount AS orders_amount, orders.note AS orders_note,
           payments.amount AS payments_amount, payments.note AS payments_note,
           customers.amount AS customers_amount, customers.note AS customers_note,
           products.amount AS products_amount, products.note AS products_note]
  primary_key: [id]
  sink: {kafka: '${results}', servers: '${servers}'}
allow: [ttl-forever]
