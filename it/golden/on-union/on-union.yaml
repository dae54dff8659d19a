inputs:
  clicks:
    fields: {user: string, page: string, at: timestamp}
    time: {field: at, delay: 5s}
  views:
    fields: {user: string, page: string, at: timestamp}
    time: {field: at, delay: 5s}
join:
  type: left
  left: clicks
  right: views
  keys: [user]
  condition: clicks.page <> views.page
  window: {type: tumbling, size: 1h}
  strategy: union
output:
  select: [clicks.user, views.page]
