# Records the unit costs of `assay advise upload` for hybrid encryption, in about a quarter of an hour.
format: 1
study: hybrid-costs
experiments:
  - {workload: hybrid, backends: [seal], rounds: 1}
  - {workload: hybrid, backends: [seal], variants: [pasta-4], params: {layout: sliced}, rounds: 1}
  - {workload: hybrid, backends: [tfhe-rs], params: {count: 16}, rounds: 1, timeout: 3600}
