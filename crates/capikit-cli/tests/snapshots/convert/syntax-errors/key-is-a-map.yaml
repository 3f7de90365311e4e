name: {{ name }}
