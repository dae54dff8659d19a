description: Each order with its customer and that one's country, kept up to date as either changes.
inputs:
  orders:
    fields: {id: long not null, customer_id: long, status: string}
    primary_key: [id]
    source: {file: data/orders.jsonl, format: debezium-json}
  customers:
    fields: {id: long not null, name: string, country: string}
    primary_key: [id]
    source: {file: data/customers.jsonl, format: debezium-json}
  countries:
    fields: {code: string, region: string}
    source: {file: data/countries.csv}
join:
  - {type: left, left: orders, right: customers, keys: {customer_id: id}, unbounded: {ttl: {orders: 90d, customers: forever}}}
  - {type: left, right: countries, keys: {customers.country: code}, lookup: {}}
output:
  # With primary_key: [id], a Kafka or JDBC sink takes these as upserts.
  select: [orders.id, status, name, region]
tests:
  - name: an order follows its customer's move, and goes when it is deleted
    given:
      countries: [{code: NO, region: Europe}, {code: JP, region: Asia}]
    steps:
      - orders: {id: 1, customer_id: 7}
      - expect: [{id: 1, name: null}]
      - customers: [{id: 7, name: Ada, country: NO}, {id: 7, name: Ada, country: JP}]
      - expect: [{id: 1, name: Ada, region: Asia}]
      - orders: {_op: -D, id: 1}
      - expect: []
