study: conformance
experiments:
  - workload: conversion
    backends: ["*"]
    variants: [bridged]
    params: {to: modular, width: 16, signed: true, ring_degree: 8192}
  # This variant chooses its own ring.
  - workload: conversion
    backends: ["*"]
    variants: [bridged-tuned]
    params: {to: modular, width: 16, signed: true}
