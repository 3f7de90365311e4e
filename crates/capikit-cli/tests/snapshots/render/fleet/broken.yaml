apiVersion: [
