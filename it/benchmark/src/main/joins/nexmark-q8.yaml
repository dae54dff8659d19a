inputs:
  person:
    fields: {id: long not null, name: string, at: timestamp}
    time: {field: at, delay: 100ms}
  auction:
    fields: {seller: long not null, at: timestamp}
    time: {field: at, delay: 100ms}
join: {left: person, right: auction, keys: {id: seller}, type: semi, window: {type: tumbling, size: 10s}}
output:
  select: [person.id, person.name, window_end]
