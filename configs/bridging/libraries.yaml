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
        params: {ring_degree: 32768, max_seconds: 12, max_tuned_seconds: 1200}
        points: []
        sweep: &narrow {program: [fib, log, max, mux, pks, sor], width: [4]}
      paper:
        params: {max_seconds: 100000}
        sweep: &grid {program: [fib, log, max, mux, pks, sor], width: [4, 8, 16]}
        rounds: 3

  # The cell of the paper's largest gain.
  - workload: circuit
    exhibits: [libraries, fig4, fig5]
    backends: [openfhe-python, lattigo]
    variants: [bit-level, bridged, bridged-tuned]
    params: {program: log, width: 16, max_seconds: 12}
    only: [standard, paper]
    rounds: 1
    scales:
      paper: {params: {max_seconds: 100000}, rounds: 3}

  - workload: circuit
    exhibits: [libraries]
    backends: [tfhe-rs]
    params: {max_seconds: 5}
    points:
      - {program: mux, width: 4}
    rounds: 1
    scales:
      standard: {params: {max_seconds: 120}, points: [], sweep: *narrow}
      paper: {params: {max_seconds: 100000}, sweep: *grid, rounds: 3}

  - workload: denylist
    exhibits: [fig6]
    backends: [openfhe-python, lattigo]
    data: {dataset: denylist}
    params: {entries: 190215, max_seconds: 0}
    only: [standard, paper]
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
