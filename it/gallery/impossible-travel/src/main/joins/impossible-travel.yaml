description: Payments that are further from their card's previous one than an aeroplane could have flown.
inputs:
  shop_payments: &payments
    fields: {card: string not null, city: string, lat: double, lon: double, paid_at: timestamp}
    time: {field: paid_at, delay: 30s}
    source: {file: data/shop_payments.csv} # Or {kafka: shop-payments, servers: '${KAFKA}'}
  cash_withdrawals:
    <<: *payments
    source: {file: data/cash_withdrawals.csv}
views:
  moves:
    union: [shop_payments, cash_withdrawals]
    over: {by: [card], ttl: 30d}
    select:
      - card
      - city
      - LAG(city) AS previous_city
      - TIMESTAMPDIFF(MINUTE, LAG(paid_at), paid_at) AS minutes
      - >-
        CAST(6371 * ACOS(LEAST(1e0, SIN(RADIANS(lat)) * SIN(RADIANS(LAG(lat)))
        + COS(RADIANS(lat)) * COS(RADIANS(LAG(lat))) * COS(RADIANS(lon - LAG(lon))))) AS INT) AS km
output:
  from: moves
  where: km > 50 + 15 * minutes # 900 km an hour
tests:
  - name: a withdrawal counts as the previous place of a payment
    steps:
      - shop_payments: {card: A, city: Madrid, lat: 40.42, lon: -3.70, paid_at: 2026-01-01 10:20:00}
      - cash_withdrawals: {card: A, city: Paris, lat: 48.86, lon: 2.35, paid_at: 2026-01-01 10:00:00}
      - expect: []
      - watermark: 2026-01-01 10:21:00
      - expect: [{card: A, city: Madrid, previous_city: Paris, minutes: 20}]
