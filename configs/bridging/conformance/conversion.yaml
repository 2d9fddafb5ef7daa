study: conformance
experiments:
  - workload: conversion
    backends: ["*"]
    params: {to: modular, width: 16, signed: true, ring_degree: 8192}
