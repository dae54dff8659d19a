description: Each ledger entry against one line of the bank's statement.
inputs:
  ledger:
    fields: {reference: string, amount: decimal(12,2), booked_at: timestamp}
    time: {field: booked_at, delay: 1h}
    source: {file: data/ledger.csv}
  bank:
    fields:
      purpose: string
      reference: {expr: UPPER(TRIM(purpose))}
      amount: decimal(12,2)
      value_time: {type: timestamp, format: dd.MM.yyyy HH:mm}
    time: {field: value_time, delay: 1h}
    source: {file: data/statement.csv, zone: Europe/Berlin}
# With match: once, a payment that the bank has twice leaves one line over.
join: {type: full, left: ledger, right: bank, keys: [reference], interval: {from: -1h, to: 3d}, match: once}
outputs:
  settled:
    select: [ledger.reference AS settled]
    where: ledger.amount = bank.amount
  wrong_amount:
    select: [ledger.reference AS wrong_amount, bank.amount - ledger.amount AS difference]
    where: ledger.amount <> bank.amount
  not_paid:
    select: [ledger.reference AS not_paid, ledger.amount]
    where: value_time IS NULL
  not_booked:
    select: [bank.reference AS not_booked, bank.amount]
    where: booked_at IS NULL
tests:
  - name: a second payment is a break of its own
    given:
      ledger: [{reference: R-1, amount: 10, booked_at: 2026-03-02T09:00:00Z}]
      bank:
        - {purpose: r-1, amount: 10, value_time: 2026-03-03T09:00:00Z}
        - {purpose: r-1, amount: 10, value_time: 2026-03-04T09:00:00Z}
    expect:
      settled: [{settled: R-1}]
      not_booked: [{not_booked: R-1, amount: 10}]
      not_paid: []
