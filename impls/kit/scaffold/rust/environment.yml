channels: [conda-forge]
dependencies:
  - rust=1.96
