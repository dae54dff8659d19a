inputs:
  auction:
    fields: {id: long not null, seller: long not null, category: long not null}
    filter: category = 10
  person:
    fields: {id: long not null, name: string, city: string, state: string}
    filter: state IN ('OR', 'ID', 'CA')
join: {left: auction, right: person, keys: {seller: id}, unbounded: {ttl: forever}}
output:
  select: [person.name, person.city, person.state, auction.id]
