use: fields.yaml
source: {file: '${dir}/l', watch: 50ms}
