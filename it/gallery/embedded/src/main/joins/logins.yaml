description: Each login with the alarms of the minute after it.
functions:
  network: gallery.Addresses#network
inputs:
  logins:
    class: gallery.Login
    fields: {net: {expr: network(address)}}
    time: {field: at, delay: 5s}
  alarms:
    class: gallery.Alarm
    fields: {millis: {type: timestamp, format: epoch-millis}}
    time: {field: millis, delay: 5s}
join: {left: logins, right: alarms, keys: {net: network}, interval: {from: 0s, to: 1m}}
output:
  select: [user, level]
tests:
  - name: an alarm is about a whole network
    given:
      logins: [{user: ada, address: 192.0.2.7, at: 1970-01-01T00:00:00Z}]
      alarms: [{network: 192.0.2, level: HIGH, millis: 5000}]
    expect: [{user: ada, level: HIGH}]
