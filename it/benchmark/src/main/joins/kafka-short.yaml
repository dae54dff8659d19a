inputs:
  orders:
    fields: {order_id: long not null, customer_id: long, product: string, price: 'decimal(10,2)', placed_at: timestamp}
    time: {field: placed_at, delay: 1s}
    source: {kafka: '${orders}', servers: '${servers}', start: earliest}
  payments:
    fields: {payment_id: long not null, order_id: long not null, amount: 'decimal(10,2)', paid_at: timestamp}
    time: {field: paid_at, delay: 1s}
    source: {kafka: '${payments}', servers: '${servers}', start: earliest}
join: {left: orders, right: payments, keys: [order_id], type: left, interval: {from: 0s, to: 30s}}
output:
  select: [orders.order_id, customer_id, product, price, placed_at, payment_id, amount, paid_at]
  sink: {kafka: '${results}', servers: '${servers}'}
