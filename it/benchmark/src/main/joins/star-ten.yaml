inputs:
  t0: &table {fields: {id: long not null, amount: int not null, note: string}, primary_key: [id]}
  t1: *table
  t2: *table
  t3: *table
  t4: *table
  t5: *table
  t6: *table
  t7: *table
  t8: *table
  t9: *table
join:
  - {type: left, left: t0, right: t1, keys: [id], unbounded: &forever {ttl: forever}}
  - {type: left, right: t2, keys: {t0.id: id}, unbounded: *forever}
  - {type: left, right: t3, keys: {t0.id: id}, unbounded: *forever}
  - {type: left, right: t4, keys: {t0.id: id}, unbounded: *forever}
  - {type: left, right: t5, keys: {t0.id: id}, unbounded: *forever}
  - {type: left, right: t6, keys: {t0.id: id}, unbounded: *forever}
  - {type: left, right: t7, keys: {t0.id: id}, unbounded: *forever}
  - {type: left, right: t8, keys: {t0.id: id}, unbounded: *forever}
  - {type: left, right: t9, keys: {t0.id: id}, unbounded: *forever}
allow: [ttl-forever]
