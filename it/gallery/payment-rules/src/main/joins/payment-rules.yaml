description: An alert for each rule that a payment breaks. Every subtask has all rules, and follows their changes.
inputs:
  payments:
    fields: {id: long not null, country: string, amount: decimal(10,2)}
    source: {file: data/payments.csv}
  rules:
    fields: {id: int not null, country: string, above: decimal(10,2), reason: string}
    primary_key: [id]
    source: {file: data/rules.jsonl, format: debezium-json}
join:
  left: payments
  right: rules
  condition: amount > above AND (rules.country IS NULL OR rules.country = payments.country)
  lookup: {broadcast: true}
output:
  select: [payments.id, amount, reason]
tests:
  - name: a rule without a country holds everywhere
    given:
      rules: [{id: 1, above: 100, reason: large}, {id: 2, country: NO, above: 10, reason: watched}]
      payments: [{id: 1, country: JP, amount: 150}, {id: 2, country: JP, amount: 50}]
    expect: [{id: 1, reason: large}]
