inputs:
  l: &input
    fields: {k: long not null, id: long not null, amount: int not null, note: string, at: timestamp}
    time: {field: at, delay: 100ms}
  r: *input
join: {left: l, right: r, keys: [k], interval: {from: 0s, to: 5s}}
output:
  over: {by: ['MOD(l.amount, 1000)'], range: 5s}
  select: [l.id, COUNT(*) AS pairs, SUM(r.amount) AS total, MAX(r.amount) AS most]
