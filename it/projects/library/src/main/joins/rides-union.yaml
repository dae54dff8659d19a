inputs:
  rides:
    fields: {id: long not null, started: timestamp}
    time: {field: started}
    source: {file: '${dir}/rides.csv'}
  fares:
    fields: {ride: long, amount: decimal(6,2), paid: timestamp}
    time: {field: paid}
    source: {file: '${dir}/fares.jsonl'}
join:
  type: left
  left: rides
  right: fares
  keys: {id: ride}
  window: {type: session, gap: 1h}
  strategy: union
output:
  select: [id, amount]
  sink: {file: '${dir}/out'}
