inputs:
  l: &input
    fields: {k: long not null, id: long not null, amount: int not null, note: string, at: timestamp}
    primary_key: [id]
  r: {<<: *input, primary_key: [k]}
join: {left: l, right: r, keys: [k], type: left, unbounded: {ttl: forever}}
output:
  select: [l.id, l.note, r.id AS r_id, r.amount]
