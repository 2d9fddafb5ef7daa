format: 1
name: openfhe-python
description: OpenFHE through its makers' wheel, in a Python 3.10 of its own
library: {name: OpenFHE, version: 1.6.1}
needs_glibc: "2.34"
include: ["{kit}/python"]
tests: [check_runtimes.py]
dependencies:
  - name: openfhe-wheel
    override: ASSAY_OPENFHE_PYTHON_DIR
    # Whatever its tag says, this wheel loads only under CPython 3.10.
    archive:
      sha256: 1968d9e803c423fdefda872124a08ae773dacd506473a1e25575d31d12e3e968
      sources: [{pypi: openfhe, filename: openfhe-1.6.1.0.22.4-py3-none-any.whl}]
env:
  PYTHONPATH: "{kit}/python:{dependency.openfhe-wheel}"
  PYTHONNOUSERSITE: "1"
  # The wheel would look for libgomp and libstdc++ on the host, which need not have them.
  LD_LIBRARY_PATH: "{toolchain}/lib"
build:
  - [python3.10, -c, import openfhe]
build_seconds: 15
run: [python3.10, "{source}/main.py"]
checks:
  - [python3.10, "{source}/check_runtimes.py", "{toolchain}"]
workloads:
  lookup:
    variants: [quantized, haar, polynomial]
    scheme: ckks
    unit_costs: {most_index_bits: 12, refresh_seconds: 0.8, term_seconds: 0.00125, ring_gb: 0.15,
                 ring_keygen_seconds: 0.6}
  distance: {variants: [polynomial]}
  logistic: {variants: [polynomial]}
  circuit: {variants: [bit-level, bridged, bridged-tuned]}
  conversion: {variants: [bridged, bridged-tuned]}
  denylist: {variants: [bit-level, bridged, bridged-tuned]}
  imputation: {variants: [bit-level, bridged, bridged-tuned]}
  operation:
    variants: [add, multiply, multiply-plain, rotate, dot-product, compare, bootstrap]
    unit_costs: {bootstrap_seconds: 0.08, bootstrap_keygen_seconds: 15, bootstrap_gb: 2.5}
