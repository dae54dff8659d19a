inputs:
  bid:
    fields: {auction: long not null, bidder: long not null, price: long not null, at: timestamp, extra: string}
  auction:
    fields:
      id: long not null
      item: string
      description: string
      initial_bid: long not null
      reserve: long not null
      at: timestamp
      expires: timestamp
      seller: long not null
      category: long not null
      extra: string
    filter: category = 10
join: {left: bid, right: auction, keys: {auction: id}, unbounded: {ttl: forever}}
output:
  select: [auction.id, bidder, price, bid.at AS bid_at, bid.extra AS bid_extra, item, description, initial_bid, reserve,
           auction.at, expires, seller, category, auction.extra]
