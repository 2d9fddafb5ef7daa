format: 1
study: deflation

experiments:
  - workload: hybrid
    exhibits: &readers [hybrid, upload, fig2, fig8]
    backends: [seal]
    params: {toy: true}
    rounds: 1
    scales:
      standard: {params: {toy: false}, rounds: 3}

  - workload: hybrid
    exhibits: *readers
    backends: [seal]
    variants: [pasta-4]
    params: {toy: true, layout: sliced}
    rounds: 1
    scales:
      standard: {params: {toy: false}}
      paper: {variants: [pasta-3, pasta-4], rounds: 3, timeout: 7200}

  - workload: hybrid
    exhibits: *readers
    backends: [tfhe-rs]
    params: {toy: true, count: 16}
    rounds: 1
    scales:
      standard: {variants: [kreyvium], params: {toy: false}}
      paper: {rounds: 3}

  - workload: hybrid
    exhibits: *readers
    only: [standard, paper]
    backends: [tfhe-rs]
    variants: [aes]
    rounds: 1
    timeout: 3600
    scales:
      paper: {rounds: 3}

  # What a client would use if the server needs no bootstrap: the least ring with room for a product.
  - workload: encrypt
    exhibits: [upload]
    backends: [seal]
    variants: [packed, packed-tuned]
    params: {ring_degree: 4096, count: 2048}
    rounds: 3
    scales:
      standard: {rounds: null}
