channels: [conda-forge]
dependencies:
  - c-compiler=2.0
  - make=4.4
  - unicorn=2.1
  - zig=0.15
