channels: [conda-forge]
dependencies:
  - go-nocgo=1.26
