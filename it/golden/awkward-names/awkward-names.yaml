description: 'Ends a comment */ \u000a, has <b>tags</b>, {@code} & $L.'
inputs:
  class:
    fields:
      int: int not null
      order id: string
      orderId: date
      hashCode: bytes
      on: boolean
      数量: array<array<decimal(5,1)>>
      2nd: map<string, row<city string, `zip code` long>>
      time: timestamp
    time: {field: time}
  key:
    fields: {order id: string, day: date, time: timestamp not null}
    time: {field: time}
join:
  type: FULL OUTER
  left: class
  right: key
  keys: {order id: order id, orderId: day}
  condition: class.on OR key.`order id` = '"; */ \u000a $L %s'
  window: {type: tumbling, size: 1d, zone: Europe/Paris}
