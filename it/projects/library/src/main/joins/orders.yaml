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
tests:
  - name: an order follows its customer
    given:
      products: [{id: 7, title: Lamp}]
    steps:
      - orders: {id: 1, product: 7, customer: Ada}
      - expect: [{title: Lamp, city: null}]
      - customers: {name: Ada, city: Oslo}
      - expect: [{title: Lamp, city: Oslo}]
