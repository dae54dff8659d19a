inputs:
  l: &input
    fields: {k: long not null, id: long not null, amount: int not null, note: string, at: timestamp}
    time: {field: at, delay: 100ms}
  r: *input
join: {left: l, right: r, keys: [k], type: semi, window: {type: tumbling, size: 10s}}
output:
  select: [l.k AS id, l.note, window_end]
