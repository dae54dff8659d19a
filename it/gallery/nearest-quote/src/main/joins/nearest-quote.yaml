description: Each trade with the quote of its symbol that is closest in time, to the microsecond.
inputs:
  trades:
    fields: {id: long not null, symbol: string, at: timestamp(6)}
    time: {field: at, delay: 100ms}
    source: {file: data/trades.parquet}
  quotes:
    fields: {symbol: string, bid: decimal(10,2), at: timestamp(6)}
    time: {field: at, delay: 100ms}
    source: {file: data/quotes.parquet}
join:
  type: left
  left: trades
  right: quotes
  keys: [symbol]
  interval: {from: -2ms, to: 2ms}
  match: nearest
output:
  select: [id, trades.at AS traded, quotes.at AS quoted, bid]
tests:
  - name: of two quotes in the trade's millisecond, the closer one wins
    given:
      trades: [{id: 1, symbol: A, at: '2026-01-05T09:30:01.250300Z'}]
      quotes:
        - {symbol: A, bid: 10.00, at: '2026-01-05T09:30:01.250900Z'}
        - {symbol: A, bid: 11.00, at: '2026-01-05T09:30:01.250100Z'}
    expect: [{id: 1, bid: 11.00}]
