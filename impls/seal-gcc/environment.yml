# The pins of ../seal, so that the two share one toolchain.
channels: [conda-forge]
dependencies:
  - cxx-compiler=2.0
  - cmake=4.4
  - ninja=1.13
  - nlohmann_json=3.12
  - openssl=3.6
  - doctest=2.5
  - hyperfine=1.20
  - clangxx=22
