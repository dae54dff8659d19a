description: Each order with its payments of the next quarter of an hour.
inputs:
  orders:
    fields:
      id: long not null
      customer: {type: string, description: Who placed it.}
      total: decimal(10,2)
      placed_at: timestamp
    time: {field: placed_at, delay: 5s}
    filter: total > 0
    source: {file: '${in}/orders.csv', nulls: [NA]}
  payments:
    fields:
      order_id: int
      amount: decimal(10,2)
      paid_at: {type: timestamp, format: epoch-millis, from: meta.time}
    time: {field: paid_at, delay: 5s, idle: 1m}
    source: {file: '${in}/payments', watch: 10s}
join:
  type: left
  left: orders
  right: payments
  keys: {id: order_id}
  condition: amount <= total
  interval: {from: 0s, to: 15m}
output:
  select:
    - orders.id
    - UPPER(customer) AS customer
    - COALESCE(amount, 0) AS paid
    - amount / total AS share
    - TIMESTAMPDIFF(SECOND, placed_at, paid_at) AS seconds
  sink: {file: '${out:out}/rows'}
late: {file: '${out:out}/late'}
rejects: print
job:
  parallelism: 2
  checkpoints: {every: 30s, dir: '${checkpoints}'}
