channels: [conda-forge]
dependencies:
  - cxx-compiler=2.0
  - cmake=4.4
  - ninja=1.13
  - nlohmann_json=3.12
