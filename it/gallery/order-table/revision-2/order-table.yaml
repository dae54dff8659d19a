description: Each order item with its order, customer, product and payment, from the one topic that Maxwell writes for a database.
revision: 2
x-topic: &topic {kafka: '${FROM:maxwell}', servers: '${KAFKA:localhost:9092}', format: maxwell-json}
inputs:
  items:
    fields: {id: long not null, order_id: long, product_id: long, quantity: int}
    primary_key: [id]
    source: {<<: *topic, table: shop.items}
  orders:
    fields: {id: long not null, customer_id: long, status: string}
    primary_key: [id]
    source: {<<: *topic, table: shop.orders}
  payments:
    fields: {order_id: long not null, method: string}
    primary_key: [order_id]
    source: {<<: *topic, table: shop.payments}
  customers:
    fields: {id: long not null, name: string}
    primary_key: [id]
    source: {<<: *topic, table: shop.customers}
  products:
    fields: {id: long not null, title: string}
    primary_key: [id]
    source: {<<: *topic, table: shop.products}
join:
  - {left: items, right: orders, keys: {order_id: id}, unbounded: {ttl: 90d}}
  - {type: left, right: payments, keys: {orders.id: order_id}, unbounded: {ttl: 90d}}
  - {type: left, right: customers, keys: {customer_id: id}, unbounded: {ttl: {items: 90d, customers: forever}}}
  - {type: left, right: products, keys: {product_id: id}, unbounded: {ttl: {items: 90d, products: forever}}}
output:
  where: quantity > 1
  select: [items.id, status, name AS customer, title, quantity, method, orders.id AS order_id]
  primary_key: [id]
  sink: {kafka: '${TO:order-table}', servers: '${KAFKA:localhost:9092}'}
job: {checkpoints: {every: 2s, dir: target/checkpoints}}
allow: [ttl-forever]
tests:
  - name: an item gets its payment, and goes with its order
    steps:
      - orders: {id: 1, customer_id: 7, status: new}
      - items: {id: 10, order_id: 1, product_id: 3, quantity: 2}
      - expect: [{id: 10, method: null}]
      - payments: {order_id: 1, method: card}
      - expect: [{id: 10, method: card}]
      - orders: {_op: -D, id: 1}
      - expect: []
