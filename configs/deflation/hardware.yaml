study: deflation

experiments:
  # The paper's core: N = 2^16, and four butterflies in each NTT core.
  - workload: simulation
    exhibits: [table4, table5, fig10, fig14, tuned-core]
    backends: [fpga]
    variants: [boosted-deflation]

  - workload: synthesis
    exhibits: [table4, table5, fig10, tuned-core]
    backends: [fpga]
    variants: [xilinx-7]
    params: {ring_degree: 4096}
    scales:
      standard: {params: {ring_degree: 65536}}

  # On ASAP7, unless `liberty` is the path of another standard-cell library.
  - workload: synthesis
    exhibits: [table4]
    backends: [fpga]
    variants: [asic]
    params: {liberty: null}

  - &design-space
    workload: simulation
    exhibits: [design-space]
    backends: [fpga]
    variants: [boosted-deflation]
    sweep: {ring_degree: [4096], butterflies: [1, 4]}
    scales:
      standard:
        sweep: {ring_degree: [4096, 16384, 65536], butterflies: [1, 2, 4, 8]}
      paper:
        sweep: {ring_degree: [4096, 8192, 16384, 32768, 65536], butterflies: [1, 2, 4, 8]}

  - <<: *design-space
    workload: synthesis
    variants: [xilinx-7]

  # Each ring has the most 60-bit limbs that 128-bit security allows.
  - workload: client
    exhibits: [table4, microcontrollers]
    backends: [cortex-m4, cortex-a7]
    variants: [plain, boosted-deflation]
    points: [{ring_degree: 8192, limbs: 3}]
    timeout: 1800
    scales:
      standard:
        points: [{ring_degree: 65536, limbs: 29}]

  # The largest ring that fits the RAM of the paper's Cortex-M4 board.
  - workload: client
    exhibits: [microcontrollers]
    only: [standard, paper]
    backends: [cortex-m4]
    variants: [plain, boosted-deflation]
    params: {ring_degree: 4096, limbs: 1}

  # In `quick` the server's ring is a toy.
  - workload: offload
    exhibits: [devices]
    backends: [fpga+lattigo]
    variants: [boosted-deflation]
    params: {ring_degree: 4096}
    rounds: 1
    scales:
      standard: {params: {ring_degree: 65536}}
      paper: {backends: [fpga+lattigo, cortex-m4+lattigo, cortex-a7+lattigo]}

exhibits:
  devices:
    title: Devices as clients
    caption: >-
      The device encrypts N values, the server bootstraps them and evaluates a function, and the
      device decrypts the answer. Errors are against the function in the clear.
    metric: [upload_bytes, download_bytes, mae, max_error]
    rows: [variant, ring_degree, function]
    labels: {backend: client and server, ring_degree: N, upload_bytes: upload,
             download_bytes: download, mae: mean error, max_error: largest error}
