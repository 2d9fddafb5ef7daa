format: 1
study: deflation
title: Boosted-Deflation
paper: >-
  Aikata Aikata, Florian Krieger and Sujoy Sinha Roy, "Privacy at your Fingertips: Enabling Rapid
  Client-Side Operations in Fully Homomorphic Encryption"
experiments:
  # Clients are cheap, so they have the paper's parameters at every scale.
  - workload: client
    backends: [lattigo, seal]
    exhibits: &client-exhibits [table3, table4, libraries, alternatives, fig2, fig12, fig13]
    scales: {standard: {backends: [lattigo, seal, seal-hexl], budget: 120}}
  - workload: client
    backends: [c-client]
    exhibits: *client-exhibits
  - workload: client
    backends: [c-client]
    sweep: {path: [portable, avx2]}
    exhibits: [table4, libraries]
  - workload: client-command
    backends: [c-client]
    exhibits: [table4]

  # A toy ring has less noise, so its best scale is a bit lower. At N = 2^16 the variants that the
  # claims compare get the time for an interval, and the other two run once.
  - workload: offload
    backends: [lattigo]
    params: &toy {ring_degree: 2048, log_scale: 53}
    rounds: 2
    exhibits: [table3, server, libraries, alternatives, precision, upload, fig2, fig6, fig8, fig12,
               fig13]
    scales:
      standard:
        variants: [plain, boost, boosted-deflation]
        params: {ring_degree: 65536, log_scale: 54}
        rounds: null
        budget: 1400
  - workload: offload
    only: [standard, paper]
    backends: [lattigo]
    variants: [deflate, naive]
    rounds: 1
    exhibits: [table3, server, libraries]
  - workload: offload
    backends: [c-client+lattigo]
    params: {ring_degree: 2048, required_bits: 27}
    rounds: 2
    exhibits: [table3, server, libraries, upload]
    scales:
      standard: {params: {ring_degree: 65536}}
  - workload: offload
    backends: [seal, c-client+openfhe-cpp]
    params: {ring_degree: 2048}
    rounds: 2
    exhibits: [table3, server, libraries]
    scales:
      standard: {params: {ring_degree: 65536}, rounds: 1}
  - workload: offload
    backends: [lattigo, c-client+lattigo, seal, c-client+openfhe-cpp]
    params: {ring_degree: 1024, function: window}
    rounds: 1
    exhibits: [server]
    scales:
      standard: {params: {ring_degree: 4096}}
      paper: {params: {ring_degree: 65536}}

  # What an expert would use for x² + x: two limbs, in the smallest ring that is secure with them.
  - workload: offload
    backends: [seal]
    variants: [plain]
    params: {ring_degree: 8192, limbs: 2, count: 65536}
    rounds: 2
    exhibits: [alternatives, upload]
    scales:
      standard: {backends: [seal, seal-hexl], rounds: null}
  - workload: client
    only: [standard, paper]
    backends: [lattigo, seal, seal-hexl]
    variants: [plain, boosted-deflation]
    params: {limbs: 2}
    exhibits: [alternatives]

  # Both sides of each variant's best scale. Precision needs one round.
  - workload: offload
    backends: [lattigo]
    variants: [boost]
    params: *toy
    sweep: {prescale: [1]}
    rounds: 1
    exhibits: [precision]
    scales:
      standard: {sweep: {prescale: [1, 4, 12, 25, 40, 64]}}
  - workload: offload
    only: [standard, paper]
    backends: [lattigo]
    variants: [boosted-deflation]
    params: *toy
    points: [{log_scale: 52}, {prescale: 1}, {prescale: 2}, {prescale: 4}]
    rounds: 1
    exhibits: [precision]

  - workload: training
    backends: [c-client+lattigo]
    params: {ring_degree: 1024, images: mnist-5k, steps: 3, batch: 16}
    rounds: 1
    exhibits: [training]
    scales:
      standard: {params: {ring_degree: 4096, images: mnist, steps: 12, batch: 64}}
  - workload: training
    only: [standard, paper]
    backends: [c-client+lattigo]
    params: {steps: 2, batch: 256}
    rounds: 1
    exhibits: [training]
    scales:
      paper: {params: {steps: 11, batch: 1024}}

  - workload: inference
    backends: [lattigo]
    params: {ring_degree: 512, blocks: 1}
    rounds: 1
    timeout: 3600
    exhibits: [inference, fig13]
    scales:
      standard: {params: {ring_degree: 65536, blocks: 9}}
      paper: {rounds: 3}

  - workload: video
    backends: [c-client]
    sweep: {resolution: [qqvga, qvga, vga], pixels_per_value: [1, 4]}
    rounds: 2
    exhibits: [fig11]
    scales:
      standard:
        sweep: {resolution: [qqvga, qvga, vga], pixels_per_value: [1, 3, 4]}
        rounds: 9
  - workload: video
    backends: [lattigo]
    variants: [plain]
    sweep: {resolution: [qqvga]}
    rounds: 2
    exhibits: [fig11]
    scales:
      standard: {sweep: {resolution: [qqvga, qvga, vga]}, rounds: 3}

exhibits:
  training:
    title: Training on uploaded samples
    caption: >-
      MNIST's threes against its eights, pooled to 14 by 14, with a cubic for the sigmoid. The
      server bootstraps each upload, and the weights between steps. Times are CPU time in all.
    metric: [test_accuracy, cleartext_accuracy, precision_bits, encrypt_cpu, upload_bytes,
             evaluate_cpu, function_cpu, refresh_cpu, peak_memory]
    rows: [variant, images, ring_degree, steps, batch]
    labels: {ring_degree: N, test_accuracy: test accuracy, cleartext_accuracy: in the clear,
             precision_bits: weights' precision, encrypt_cpu: encrypt, upload_bytes: upload,
             evaluate_cpu: server, function_cpu: gradient steps,
             refresh_cpu: weights' bootstraps, peak_memory: peak memory}

improvements:
  - id: c-client
    statement: >-
      Speed of our C client's public-key encryption over that of the run's fastest library, both at one limb
      and with equal error, security and packing; the gain rests on vector instructions, and grows with their width
    exhibit: libraries
    column: speed-up on the fastest library
    row: {workload: client, backend: c-client, path: ""}
gaps:
  openfhe-cpp: It is a server for `boosted-deflation`; the other variants, training and the network are not written.
  seal: SEAL cannot bootstrap, so its server has only `plain` and `deflate`, and can neither train nor run the network.
  tfhe-rs: TFHE has no encoding and no chain of primes for a client to leave out.
  openfhe-python: The binding refuses to bootstrap one limb, and does not expose the stages.
