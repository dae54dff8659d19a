inputs:
  orders:
    fields: {id: long, product: int, customer: string}
  products:
    fields: {id: int, title: string}
  customers:
    fields: {name: string, city: string}
    primary_key: [name]
join:
  - {left: orders, right: products, keys: {product: id}, lookup: {}, strategy: sql}
  - {type: left, right: customers, keys: {orders.customer: name}, unbounded: {ttl: 1d}, strategy: native}
output:
  select: [orders.id, title, city]
