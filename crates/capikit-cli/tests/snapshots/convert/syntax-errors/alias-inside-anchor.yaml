spec: &spec [*spec]
