# A small case on each backend of the image. Its bare system shows what a build takes from its host.
study: every-backend
experiments:
  - workload: encrypt
    backends: [seal, seal-gcc, openfhe-cpp, lattigo]
    variants: [vanilla]
    params: {ring_degree: 8192, count: 1}
  - workload: conversion
    backends: [openfhe-python]
    variants: [bridged]
    params: {to: modular, width: 4, ring_degree: 8192}
  - workload: lookup
    backends: [tfhe-rs]
    variants: [bior-fused]
    params: {function: tanh(x), domain: [-2, 2], precision_bits: 2, table_bits: 2}
  - workload: client
    backends: [cortex-m4, cortex-a7]
    params: {ring_degree: 1024, limbs: 5}
  - workload: client-command
    backends: [c-client]
    params: {ring_degree: 1024, runs: 2}
  # Not the default ring, so that the image has to build a simulator.
  - workload: simulation
    backends: [fpga]
    params: {ring_degree: 64, butterflies: 1}
  - workload: synthesis
    backends: [fpga]
    variants: [xilinx-7]
    params: {ring_degree: 64, butterflies: 1}
