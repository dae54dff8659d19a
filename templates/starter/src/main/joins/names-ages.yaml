inputs:
  names:
    fields: {id: long not null, name: string, at: timestamp}
    time: {field: at, delay: 5s}
    source: {file: data/names.csv}
  ages:
    fields: {id: long not null, age: int, at: timestamp}
    time: {field: at, delay: 5s}
    source: {file: data/ages.csv}
join:
  type: left
  left: names
  right: ages
  keys: [id]
  window: {type: tumbling, size: 1m}
output:
  select: [names.id, name, age]
