apiVersion: v2
name: edge
