# Nothing was stored.
