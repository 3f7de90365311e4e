kind: Machine
kind: Cluster
