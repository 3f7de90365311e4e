apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: small}
spec:
  variables:
  - name: formats
    required: false
    schema:
      openAPIV3Schema:
        type: object
        properties:
          bsonobjectid: {type: string, format: bsonobjectid}
          byte: {type: string, format: byte}
          cidr: {type: string, format: cidr}
          creditcard: {type: string, format: creditcard}
          date: {type: string, format: date}
          date-time: {type: string, format: date-time}
          duration: {type: string, format: duration}
          email: {type: string, format: email}
          hexcolor: {type: string, format: hexcolor}
          hostname: {type: string, format: hostname}
          ipv4: {type: string, format: ipv4}
          ipv6: {type: string, format: ipv6}
          isbn: {type: string, format: isbn}
          k8s-short-name: {type: string, format: k8s-short-name}
          mac: {type: string, format: mac}
          rgbcolor: {type: string, format: rgbcolor}
          uri: {type: string, format: uri}
          uuid4: {type: string, format: uuid4}
