name: café
