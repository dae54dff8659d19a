inputs:
  l: &input
    fields: {k: long not null, id: long not null, amount: int not null, note: string, at: timestamp}
    time: {field: at, delay: 100ms}
  r: *input
join: {left: l, right: r, keys: [k], type: left, window: {type: tumbling, size: 1h}}
output:
  select: [l.id, l.note, r.id AS r_id, r.amount, window_end]
