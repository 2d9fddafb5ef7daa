study: ripple
experiments:
  # None of these functions is in the paper. One is steep, one turns, and one is nearly flat.
  - workload: lookup
    backends: [tfhe-rs]
    variants: [full, haar, bior-slope, haar-tuned, bior-fused]
    exhibits: [tuning]
    params: {match_full: true}
    points: [&small {function: sin(x), domain: [-4, 4], precision_bits: 9}]
    rounds: 1
    scales:
      standard:
        points:
          - &softplus {function: log(1+exp(x)), domain: [-8, 8], precision_bits: 19}
          - &sine {function: sin(x), domain: [-4, 4], precision_bits: 21}
          - &cube {function: cbrt(x), domain: [1, 129], precision_bits: 16}
        rounds: 3
      paper: {rounds: 15}
  # All three are smooth, so a number that may be under CKKS needs no table. The largest error is
  # held under half a step, which is the full table's mean error.
  - workload: lookup
    backends: [lattigo]
    variants: [polynomial]
    exhibits: [tuning]
    points: [{<<: *small, max_error: 9.7e-4}]
    rounds: 1
    scales:
      standard:
        points:
          - {<<: *softplus, max_error: 9.5e-7}
          - {<<: *sine, max_error: 2.3e-7}
          - {<<: *cube, max_error: 7.6e-6}
        rounds: 3
      paper: {rounds: 15}
improvements:
  - {id: tuned-speed, exhibit: tuning, column: gain over the best stock table,
     statement: "For a number that must stay a TFHE integer, CPU time of tfhe-rs's fastest stock lookup over that of ours, on one thread, at the mean (not the largest) error of a full table that floors"}
