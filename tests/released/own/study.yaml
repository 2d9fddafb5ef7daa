format: 1
study: kept
experiments:
  - workload: encrypt
    backends: [mine]
    variants: [vanilla]
    data: {file: readings.csv, column: reading}
    rounds: 3
  - workload: circuit
    backends: [model]
    variants: [bridged]
    params: {program: cheap.py, width: 3}
  - workload: lookup
    backends: [model]
    variants: [haar]
    params: {function: tanh(x), domain: [-4, 4], precision_bits: 8}
    sweep: {table_bits: [4, 6]}
