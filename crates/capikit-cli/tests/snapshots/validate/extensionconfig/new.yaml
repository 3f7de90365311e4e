apiVersion: runtime.cluster.x-k8s.io/v1beta2
kind: ExtensionConfig
metadata: {name: dots.in.name}
spec:
  clientConfig: {url: "https://hooks.test"}
---
apiVersion: runtime.cluster.x-k8s.io/v1beta2
kind: ExtensionConfig
metadata: {name: url-not-https}
spec:
  clientConfig: {url: "http://hooks.test"}
---
apiVersion: runtime.cluster.x-k8s.io/v1beta2
kind: ExtensionConfig
metadata: {name: url-without-host}
spec:
  clientConfig: {url: "https:///hooks"}
---
apiVersion: runtime.cluster.x-k8s.io/v1beta2
kind: ExtensionConfig
metadata: {name: url-with-control-character}
spec:
  clientConfig: {url: "https://hooks.test/\t"}
---
apiVersion: runtime.cluster.x-k8s.io/v1beta2
kind: ExtensionConfig
metadata: {name: url-with-broken-escape}
spec:
  clientConfig: {url: "https://hooks.test/100%"}
---
apiVersion: runtime.cluster.x-k8s.io/v1beta2
kind: ExtensionConfig
metadata: {name: url-with-bad-user}
spec:
  clientConfig: {url: "https://a^b@hooks.test"}
---
apiVersion: runtime.cluster.x-k8s.io/v1beta2
kind: ExtensionConfig
metadata: {name: url-with-bad-host}
spec:
  clientConfig: {url: "https://[hooks]"}
---
apiVersion: runtime.cluster.x-k8s.io/v1beta2
kind: ExtensionConfig
metadata: {name: url-with-bad-port}
spec:
  clientConfig: {url: "https://hooks.test:web"}
---
apiVersion: runtime.cluster.x-k8s.io/v1beta2
kind: ExtensionConfig
metadata: {name: neither-url-nor-service}
spec:
  clientConfig: {caBundle: YQ==}
  namespaceSelector: {matchLabels: {a: "b c"}}
---
apiVersion: runtime.cluster.x-k8s.io/v1beta2
kind: ExtensionConfig
metadata: {name: url-and-bad-service}
spec:
  clientConfig:
    url: https://hooks.test
    service:
      name: 1st
      namespace: Hooks
      path: hooks
      port: 70000
