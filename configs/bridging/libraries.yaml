study: bridging

# SEAL's cases are those of benchmarks.yaml.
experiments:
  - workload: circuit
    exhibits: [libraries, fig4]
    backends: [openfhe-python, lattigo]
    variants: [bit-level, bridged, bridged-tuned]
    params: {ring_degree: 16384, max_seconds: 0, max_tuned_seconds: 1}
    points:
      - {program: mux, width: 4}
    rounds: 1
    scales:
      standard:
        variants: [bridged-tuned]
        params: {ring_degree: 32768, max_tuned_seconds: 1200}
        points: []
        sweep: &narrow {program: [fib, log, max, mux, pks, sor], width: [4]}
      paper:
        variants: [bit-level, bridged, bridged-tuned]
        params: {max_seconds: 100000}
        sweep: &grid {program: [fib, log, max, mux, pks, sor], width: [4, 8, 16]}
        rounds: 3

  - workload: circuit
    exhibits: [libraries, ladder]
    backends: [tfhe-rs]
    params: {max_seconds: 5}
    points:
      - {program: mux, width: 4}
    rounds: 1
    scales:
      standard:
        variants: [radix]
        params: {max_seconds: 1800}
        points: []
        sweep: {<<: *narrow, program: [fib, max, mux, pks, sor]}
        rounds: 3
      paper: {variants: [gates, radix], params: {max_seconds: 100000}, sweep: *grid}

  - &radix
    workload: circuit
    exhibits: [libraries, ladder]
    only: [standard]
    backends: [tfhe-rs]
    variants: [radix]
    params: {max_seconds: 1800}
    sweep: {<<: *grid, width: [8, 16]}
    rounds: 1
  # Without a budget it would be long enough to run only once, and our gain would have no interval.
  - <<: *radix
    sweep: {program: [log], width: [4]}
    rounds: null
    budget: 180

  - workload: circuit
    exhibits: [libraries]
    only: [standard]
    backends: [tfhe-rs]
    variants: [gates]
    params: {max_seconds: 5}
    sweep: *narrow
    rounds: 1

  - workload: denylist
    exhibits: [fig6]
    backends: [openfhe-python, lattigo]
    data: {dataset: denylist}
    params: {entries: 190215, max_seconds: 0}
    only: [paper]
    rounds: 1

  - workload: imputation
    exhibits: [table3]
    backends: [openfhe-python, lattigo]
    variants: [bit-level, bridged]
    data: {dataset: genotypes}
    params: {max_seconds: 0}
    sweep: {ring_degree: [32768, 8192]}
    only: [standard, paper]
    rounds: 1
    scales:
      paper: {params: {max_seconds: 100000}, sweep: {ring_degree: [32768, 16384, 8192]}}

gaps:
  tfhe-rs: >-
    It has no batched modular arithmetic to bridge to, so it runs only the six benchmarks, on
    Boolean gates and on radix integers.
  openfhe-cpp: OpenFHE runs these circuits through its makers' own build, in openfhe-python.
