description: Each order with the price at its time, and its customer as that is now.
x-kafka: &kafka
  servers: '${KAFKA:localhost:9092}'
  properties:
    security.protocol: SASL_SSL
    sasl.mechanism: SCRAM-SHA-512
    sasl.jaas.config: >-
      org.apache.kafka.common.security.scram.ScramLoginModule required
      username="joins" password="${KAFKA_PASSWORD}";
inputs:
  orders:
    fields: {id: long not null, product: string, customer: long, placed_at: {type: timestamp, metadata: timestamp}}
    time: {field: placed_at, delay: 5s, idle: 1m, max_drift: 1h}
    source: {kafka: orders, group: joins, format: avro-confluent, registry: '${REGISTRY}', <<: *kafka}
  prices:
    fields: {product: string, price: decimal(10,2), since: {type: timestamp, metadata: timestamp}}
    time: {field: since, idle: 1m}
    primary_key: [product]
    source: {kafka: shop.public.prices, format: debezium-json, <<: *kafka}
  customers:
    fields: {id: long, name: string}
    primary_key: [id]
    source: {connector: postgres-cdc, options: {hostname: db, table-name: customers, password: '${DB_PASSWORD}'}}
join:
  - {type: left, left: orders, right: prices, keys: [product], temporal: {}}
  - {type: left, right: customers, keys: {customer: id}, unbounded: {ttl: 30d}}
output:
  select: [orders.id, price, name]
  primary_key: [id]
  sink: {jdbc: 'jdbc:postgresql://db/shop', table: priced_orders, user: joins, password: '${DB_PASSWORD}'}
late: {kafka: late, delivery: exactly-once, <<: *kafka}
rejects: {kafka: rejects, <<: *kafka}
