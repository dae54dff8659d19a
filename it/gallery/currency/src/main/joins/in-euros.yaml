description: Each payment in euros, at the rate that was valid when it was made.
inputs:
  payments:
    fields: {id: long not null, amount: decimal(12,2), currency: string, paid_at: timestamp}
    time: {field: paid_at, delay: 10s}
    source: {file: data/payments.csv}
  rates:
    fields: {currency: string not null, euros: decimal(10,6), valid_from: timestamp}
    time: {field: valid_from, delay: 10s}
    primary_key: [currency]
    source: {file: data/rates.csv}
join: {type: left, left: payments, right: rates, keys: [currency], temporal: {max_age: 2d}}
output:
  select: [id, ROUND(amount * euros, 2) AS euros]
tests:
  - name: a later rate does not count
    given:
      rates: [{currency: USD, euros: 0.9, valid_from: 2026-02-02T00:00:00Z}, {currency: USD, euros: 0.5, valid_from: 2026-02-03T00:00:00Z}]
      payments: [{id: 1, amount: 10, currency: USD, paid_at: 2026-02-02T23:59:59Z}]
    expect: [{id: 1, euros: 9.00}]
