# yaml-language-server: $schema=../../../target/joingen.schema.json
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
tests:
  - name: a name without an age is kept
    given:
      names: [{id: 1, name: Ada, at: 2026-01-01T10:00:00Z}, {id: 2, name: Ben, at: 2026-01-01T10:00:10Z}]
      ages: [{id: 1, age: 36, at: 2026-01-01T10:00:30Z}]
    expect: [{name: Ada, age: 36}, {name: Ben, age: null}]
  - name: it comes out when its minute is over
    steps:
      - names: {id: 2, name: Ben, at: 2026-01-01T10:00:10Z}
      - watermark: 2026-01-01T10:00:59Z
      - expect: []
      - watermark: 2026-01-01T10:01:00Z
      - expect: [{name: Ben, age: null}]
