inputs:
  orders:
    fields: {id: long not null, shop: string, total: decimal(10,2), weight: double, tags: array<string>, placed_at: timestamp}
    time: {field: placed_at, delay: 5s}
views:
  tagged:
    from: orders
    unnest: {field: tags, as: tag}
    select: [id, shop, tag, weight]
outputs:
  hourly:
    from: orders
    group: {by: [shop], window: {type: tumbling, size: 1h}}
    having: COUNT(*) > 1
    select: [shop, window_start, SUM(total) AS total, MAX(id) AS last_order]
  tags:
    from: tagged
    group: {by: [tag], ttl: 7d}
    select: [tag, COUNT(DISTINCT shop) AS shops, AVG(weight) AS weight]
  largest:
    from: orders
    select: [shop, id, total]
    top: {by: [shop], order: [total DESC], rows: 3, ttl: 1d}
