description: Has no savepoint. It is here for the lock's facts that the other specs lack, and for every operation.
functions: {bucket: released.Functions#bucket}
inputs:
  l:
    fields: {id: int not null, k: long, name: string, day: date, rate: double, ratio: float, small: short, done: boolean, t: timestamp,
      tags: array<string>, counts: 'map<string,int>', part: 'row<x int, y decimal(4,1)>', slot: {expr: 'bucket(k, 10, tags)'}}
    filter: name LIKE 'it''s%' OR rate > 1.5e0
    source: {kafka: [first, second], servers: kafka, format: debezium-json}
  r:
    fields: {id: int not null, slot: long, price: decimal(6,2)}
    primary_key: [id]
    source: {connector: datagen}
join:
  type: left
  left: l
  right: r
  keys: [slot]
  condition: done IS TRUE OR done IS FALSE OR NOT l.id <> r.id AND l.id <= 3 AND l.id >= -r.id AND name IS NULL
  unbounded: {ttl: {l: 1d, r: forever}}
outputs:
  numbers:
    select:
      - l.id
      - (l.id + 1 - small) * 2 / 3 % 4 AS sum
      - ROUND(ABS(price), 1) + 0.50 AS rounded
      - CASE WHEN ratio < 1 THEN NULL ELSE COALESCE(counts['a'], part.x) END AS chosen
    where: price = 2 OR TRUE
    primary_key: [id]
    sink: {connector: blackhole}
  words:
    select:
      - LOWER(name) || UPPER(tags[1]) || TRIM(name) || TRIM(LEADING 'a' FROM name) || TRIM(TRAILING 'b' FROM name) AS text
      - CHAR_LENGTH(SUBSTRING(name, 1, 2)) AS length
      - DATE_FORMAT(t + INTERVAL '1' MONTH - INTERVAL '2' HOUR, 'yyyy') AS year
      - TIMESTAMPDIFF(SECOND, t, TIMESTAMP '2026-01-01 10:00:00') + TIMESTAMPDIFF(MONTH, t, t) AS apart
      - day > DATE '2026-01-01' AS recent
rejects: {connector: blackhole}
job: {max_parallelism: 64}
allow: [ttl-forever]
