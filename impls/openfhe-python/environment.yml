channels: [conda-forge]
dependencies:
  - python=3.10
  - numpy=2.2
  - libgomp
