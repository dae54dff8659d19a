inputs:
  clicks:
    fields: {user: string, page: string, at: timestamp}
    time: {field: at, delay: 5s}
  views:
    fields: {user: string, page: string, at: timestamp}
    time: {field: at, delay: 5s}
join:
  type: inner
  left: clicks
  right: views
  keys: [user]
  condition: clicks.page <> views.page
  interval: {from: -1h, to: 0s, exclusive: to}
  strategy: interval-join
output:
  select: [clicks.user, views.page]
