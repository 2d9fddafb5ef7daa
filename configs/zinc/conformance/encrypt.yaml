study: conformance
experiments:
  - workload: encrypt
    backends: ["*"]
    params: {ring_degree: 8192, count: 8}
    sweep: {scheme: [ckks, bfv, bgv]}
    rounds: 2
  - workload: encrypt
    backends: ["*"]
    params: {ring_degree: 8192}
    data: {file: integer-edges.txt}
    sweep: {scheme: [bfv, bgv]}
  - workload: encrypt
    backends: ["*"]
    params: {ring_degree: 16384, scheme: ckks}
    data: {file: real-edges.txt}
  - workload: encrypt
    backends: ["*"]
    params: {ring_degree: 8192, scheme: ckks, count: 1}
    threads: 2
