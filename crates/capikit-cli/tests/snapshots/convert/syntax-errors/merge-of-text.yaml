<<: text
