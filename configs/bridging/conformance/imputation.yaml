study: conformance
experiments:
  # A table of three entries, on a generated panel.
  - workload: imputation
    backends: ["*"]
    params: {tags: 1, queries: 64, ring_degree: 8192}
