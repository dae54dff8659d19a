use: fields.yaml
source: {file: '${dir}/r', watch: 50ms}
