inputs:
  l: &input
    fields: {k: long not null, id: long not null, amount: int not null, note: string, at: timestamp}
    time: {field: at, delay: 100ms}
  r: *input
join: {left: l, right: r, keys: [k], type: left, interval: {from: -200s, to: 200s}}
output:
  select: [l.id, l.note, r.id AS r_id, r.amount, r.note AS r_note]
