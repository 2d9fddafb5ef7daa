# GELU to 1e-4: how large must each method's table be, and what do a table and a polynomial cost?
format: 1
study: gelu
experiments:
  - workload: lookup
    backends: [model]
    variants: [quantized, haar, bior, bior-fused]
    params: &gelu
      function: 0.5*x*(1+erf(x/sqrt(2)))
      domain: [-8, 8]
      precision_bits: 14
    sweep: {table_bits: [10, 14, 18]}

  - workload: lookup
    backends: [tfhe-rs]
    variants: [bior-fused]
    params: *gelu
    sweep: {table_bits: [10, 18]}
    rounds: 3

  - workload: lookup
    backends: [lattigo]
    variants: [polynomial]
    params: {<<: *gelu, precision_bits: 13, max_error: 1e-4}
    rounds: 3
