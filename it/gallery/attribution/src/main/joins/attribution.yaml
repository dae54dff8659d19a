description: Each purchase, credited to its user's last click in the week before.
inputs:
  purchases:
    fields: {id: long not null, user: string, cents: long, euros: {expr: cents / 100.0, type: decimal(10,2)}, at: timestamp}
    time: {field: at, delay: 1m}
    dedupe: {by: [id], within: 1h}
    source: {file: data/purchases.jsonl}
  clicks:
    fields: {user: string, campaign: {type: string, from: utm.campaign}, at: timestamp}
    time: {field: at, delay: 1m}
    filter: campaign IS NOT NULL
    source: {file: data/clicks.jsonl}
join: {type: left, left: purchases, right: clicks, keys: [user], interval: {from: -7d, to: 0s}, match: last}
output:
  select: [id, euros, "COALESCE(campaign, 'direct') AS campaign"]
tests:
  - name: the last click wins, and a purchase that is sent again counts once
    given:
      clicks: [{user: ada, campaign: search, at: 2026-04-01T10:00:00Z}, {user: ada, campaign: mail, at: 2026-04-02T10:00:00Z}]
      purchases: [{id: 1, user: ada, cents: 250, at: 2026-04-03T10:00:00Z}, {id: 1, user: ada, cents: 250, at: 2026-04-03T10:00:30Z}]
    expect: [{id: 1, euros: 2.50, campaign: mail}]
  - name: a click after the purchase gets no credit
    given:
      clicks: [{user: ada, campaign: mail, at: 2026-04-03T10:00:01Z}]
      purchases: [{id: 1, user: ada, at: 2026-04-03T10:00:00Z}]
    expect: [{campaign: direct}]
