inputs:
  requests:
    fields: {sku: int}
    source: {file: '${dir}/requests.jsonl'}
  shelves:
    fields: {sku: int, shelf: string}
    source: {class: com.acme.Warehouse, options: {aisle: '${aisle}'}}
join:
  type: left
  left: requests
  right: shelves
  keys: [sku]
  lookup: {retry_misses: {attempts: 3, pause: 10ms}}
output:
  select: [requests.sku, shelf]
  sink: {file: '${dir}/rows'}
