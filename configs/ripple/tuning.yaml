study: ripple
experiments:
  # None of these functions is in the paper. One is steep, one turns, and one is nearly flat.
  - workload: lookup
    backends: [tfhe-rs]
    variants: [full, haar, bior-slope, haar-tuned, bior-fused]
    exhibits: [tuning]
    params: {match_full: true}
    points: [{function: sin(x), domain: [-4, 4], precision_bits: 9}]
    rounds: 1
    scales:
      standard:
        points:
          - {function: log(1+exp(x)), domain: [-8, 8], precision_bits: 19}
          - {function: sin(x), domain: [-4, 4], precision_bits: 21}
          - {function: cbrt(x), domain: [1, 129], precision_bits: 16}
        rounds: 3
      paper: {rounds: 15}
improvements:
  - {id: tuned-speed, exhibit: tuning, column: gain over the best stock table,
     statement: "CPU time of tfhe-rs's fastest stock lookup over that of ours, at the full table's mean error"}
