# Hooks for https://pre-commit.com, which docs/ci.md explains. They run the `capikit` on your PATH.
# Each reads the whole tree and not only the changed files, because objects are checked against each other.
- id: capikit-validate
  name: capikit validate
  description: Checks Cluster API manifests as a management cluster would.
  language: system
  entry: capikit validate
  args: ["."]
  pass_filenames: false
  files: (?i)(\.(ya?ml|json)|(^|/)Kustomization)$
- id: capikit-convert-check
  name: capikit convert --check
  description: Fails if a Cluster API manifest is not at v1beta2.
  language: system
  entry: capikit convert --check
  args: ["."]
  pass_filenames: false
  files: (?i)(\.(ya?ml|json)|(^|/)Kustomization)$
