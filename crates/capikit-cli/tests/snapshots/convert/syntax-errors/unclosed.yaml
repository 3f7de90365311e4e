name: "edge
