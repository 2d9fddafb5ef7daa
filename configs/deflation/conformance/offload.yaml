study: conformance
experiments:
  - workload: offload
    backends: ["*", "*+lattigo", "c-client+*"]
    params: {ring_degree: 1024, polynomial: [-3, 0, 0.5]}
    data: {file: edges.txt}
    rounds: 2
  - workload: offload
    backends: ["*", "*+lattigo", "c-client+*"]
    params: {ring_degree: 1024, function: window, window: [0.5, 0, -0.25], count: 1025}
