fields:
  id: int not null
  k: long
  name: string
  day: date
  price: decimal(6,2)
  v: int
  part: row<x int, tags array<string>>
  t: {type: timestamp, format: epoch-millis}
time: {field: t, delay: 5s}
