channels: [conda-forge]
dependencies:
  - cxx-compiler=2.0
  - make=4.4
  - verilator=5.052
  - yosys=0.69
  - doctest=2.5
