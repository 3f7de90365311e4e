replicas: .inf
