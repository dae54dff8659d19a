fields: {ride: long not null, event: string, driver: string, at: timestamp}
time: {field: at, delay: 1m}
source: {file: data/rides.csv}
