apiVersion: a.test/v1
kind: Kettle
metadata: {name: big}
spec: {litres: 11, lid: null}
