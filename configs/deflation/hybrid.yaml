format: 1
study: deflation

experiments:
  - workload: hybrid
    exhibits: [hybrid]
    backends: [seal]
    params: {toy: true}
    rounds: 1
    scales:
      standard: {params: {toy: false}, rounds: 3}

  - workload: hybrid
    exhibits: [hybrid]
    backends: [seal]
    variants: [pasta-4]
    params: {toy: true, layout: sliced}
    rounds: 1
    scales:
      standard: {params: {toy: false}}
      paper: {variants: [pasta-3, pasta-4], rounds: 3, timeout: 7200}

  - workload: hybrid
    exhibits: [hybrid]
    backends: [tfhe-rs]
    params: {toy: true, count: 16}
    rounds: 1
    scales:
      standard: {variants: [kreyvium], params: {toy: false}}
      paper: {rounds: 3}

  - workload: hybrid
    exhibits: [hybrid]
    only: [standard, paper]
    backends: [tfhe-rs]
    variants: [aes]
    rounds: 1
    timeout: 3600
    scales:
      paper: {rounds: 3}
