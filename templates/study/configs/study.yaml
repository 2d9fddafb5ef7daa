study: "my-study"
title: Relinearising a sum of products once

# Each value of `sweep` is a case. A case runs every variant, unless `variants` lists some.
experiments:
  - workload: "my-workload"
    backends: ["my-study-tenseal"]
    sweep: {length: [2, 8, 32]}
    scales:
      standard:  # with --scale standard
        sweep: {length: [2, 4, 8, 16, 32, 64, 128]}

# Each is written as CSV, Markdown and LaTeX, and its plot as PDF and SVG.
exhibits:
  speed:
    title: Time of an encrypted dot product
    caption: CPU time of the evaluation, on one thread.
    metric: evaluate_cpu
    rows: length
    baseline: eager
    compare: speed-up
    plot: lines
    log: [x, y]
    labels: {evaluate_cpu: CPU time, "my-study-tenseal": SEAL}

# Write a claim before you run it. This one is a hypothesis; a paper's figure would also have
# `published` and `source`, and a tolerance such as `within: 0.2`. To add one, copy it.
# Without `over` it is about a value, not a ratio; `at_most` bounds either from above.
claims:
  - id: lazy-gain
    statement: At length 32, lazy is at least twice as fast as eager
    metric: evaluate_cpu
    of: eager
    over: lazy
    where: {length: 32}
    at_least: 2
