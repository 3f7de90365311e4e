apiVersion: v1
kind: Secret
metadata: {name: keys}
---
apiVersion: a.test/v1
kind: Kettle
metadata: {name: big}
spec: {litres: 9}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: edge}
spec: {topology: {classRef: {name: base}, version: v1.33.0}}
