use: fields.yaml
source: {file: '${dir}/s', watch: 50ms}
