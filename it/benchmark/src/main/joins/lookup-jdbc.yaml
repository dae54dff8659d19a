# It has sources so that the JDBC client is generated. The benchmark feeds l itself.
inputs:
  l:
    fields: {k: long not null, id: long not null, amount: int not null, note: string, at: timestamp}
    source: {file: unused.csv}
  r:
    fields: {k: long not null, id: long not null, amount: int not null}
    source: {jdbc: '${url}', table: dimension}
join: {left: l, right: r, keys: [k], type: left, lookup: {}}
output:
  select: [l.id, l.note, r.id AS r_id, r.amount]
