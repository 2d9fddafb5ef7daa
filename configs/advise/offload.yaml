# Records the unit costs of `assay advise upload` for a server that bootstraps, and for the short
# chain that rivals it. Only the full ring is secure for a bootstrap, so this takes minutes and 13 GB.
format: 1
study: offload-costs
experiments:
  - workload: offload
    backends: [c-client+lattigo]
    params: {ring_degree: 2^16}
    rounds: 1
  - workload: offload
    backends: [seal]
    variants: [plain]
    params: {ring_degree: 8192, limbs: 2, count: 65536}
    rounds: 2
