kind: [Machine
