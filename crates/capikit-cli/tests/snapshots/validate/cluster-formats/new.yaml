apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: every-format-kept}
spec:
  topology:
    classRef: {name: small}
    version: v1.34.0
    variables:
    - name: formats
      value:
        bsonobjectid: "507f1f77bcf86cd799439011"
        byte: "YQ=="
        cidr: "10.0.0.0/8"
        creditcard: "4111 1111 1111 1111"
        date: "2024-02-29"
        date-time: "2025-01-01T00:00:00Z"
        duration: "1h30m"
        email: "Ada <ada@example.com>"
        hexcolor: "#fa0"
        hostname: "a.example.com"
        ipv4: "192.0.2.1"
        ipv6: "2001:db8::1"
        isbn: "978-0-306-40615-7"
        k8s-short-name: "a-b"
        mac: "00:00:5e:00:53:01"
        rgbcolor: "rgb(0, 9, 255)"
        uri: "https://example.com/a b"
        uuid4: "f47ac10b-58cc-4372-a567-0e02b2c3d479"
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: every-format-broken}
spec:
  topology:
    classRef: {name: small}
    version: v1.34.0
    variables:
    - name: formats
      value:
        bsonobjectid: "507f"
        byte: "YQ"
        cidr: "10.0.0.0/33"
        creditcard: "4111 1111 1111 1112"
        date: "2025-02-29"
        date-time: "2025-01-01T25:00:00Z"
        duration: "soon"
        email: "ada@"
        hexcolor: "#fa"
        hostname: "-a.example.com"
        ipv4: "192.0.2.256"
        ipv6: "2001:db8:::1"
        isbn: "978-0-306-40615-8"
        k8s-short-name: "a.b"
        mac: "00:00:5e"
        rgbcolor: "rgb(0, 9, 256)"
        uri: "example.com"
        uuid4: "f47ac10b-58cc-1372-a567-0e02b2c3d479"
