# Records the unit costs of `assay advise upload` for a server that bootstraps. Only the full ring
# is secure, so this takes minutes and about 13 GB.
format: 1
study: offload-costs
experiments:
  - workload: offload
    backends: [c-client+lattigo]
    params: {ring_degree: 2^16}
    rounds: 1
