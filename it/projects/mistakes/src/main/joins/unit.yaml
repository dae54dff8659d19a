inputs:
  clicks:
    fields: {user: string, at: timestamp}
    time: {field: at}
  views:
    fields: {user_id: string, at: timestamp}
    time: {field: at}
join:
  left: clicks
  right: views
  keys: {user: user_id}
  window: {type: tumbling, size: 60}
