description: Has no savepoint. It is here for the members of a join that takes the user's own class.
inputs:
  orders: {class: released.Order, time: {field: at}}
  events: {fields: {id: long, at: timestamp}, time: {field: at}}
  codes: {fields: {code: string, label: string}}
  stock: {fields: {code: string, units: int}}
  blocked: {fields: {code: string}}
join:
  - {type: anti, left: orders, right: events, keys: [id], condition: orders.code > 'a', strategy: sql, window: {type: cumulative, size: 1h, step: 90s}}
  - {right: codes, keys: {orders.code: code}, lookup: {preload: true}}
  - {type: left, right: stock, keys: {orders.code: code}, condition: units > 0, strategy: sql, lookup: {}}
  - {type: anti, right: blocked, keys: {orders.code: code}, strategy: sql, unbounded: {ttl: 1d}}
output: {select: [orders.id, label, units, window_start]}
