study: conformance
experiments:
  # One chunk of generated names.
  - workload: denylist
    backends: ["*"]
    params: {entries: 100, ring_degree: 16384, max_seconds: 0}
