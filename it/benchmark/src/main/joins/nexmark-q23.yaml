inputs:
  bid:
    fields: {bidder: long not null, price: long not null, extra: string}
  person:
    fields: {id: long not null, name: string, email: string, city: string, state: string}
  auction:
    fields: {seller: long not null, item: string, description: string, initial_bid: long not null, reserve: long not null}
join:
  - {left: bid, right: person, keys: {bidder: id}, unbounded: {ttl: forever}}
  - {right: auction, keys: {bidder: seller}, unbounded: {ttl: forever}}
output:
  select: [bidder, price, extra, name, email, city, state, item, description, initial_bid, reserve]
allow: [ttl-forever]
