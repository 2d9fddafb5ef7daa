format: 1
study: bridging

findings:
  summary: >-
    Mixing bit-level and modular arithmetic under one key makes programs one to two orders of
    magnitude faster.
  found:
    - claim: log-two-orders
      about: its gain on logistic regression
      reproduced: "it makes logistic regression {ours} times as fast"
      differs: "it makes logistic regression only {ours} times as fast"
      inconclusive: "its best gain, on logistic regression, is roughly {ours} times"
    - claim: always-faster
      about: its least gain
      reproduced: "its least gain is {ours} times"
      differs: it loses to bit-level arithmetic on some benchmark
      inconclusive: "its least is roughly {ours}"
    - claim: imputation-multiplications-bit-level
      about: its count of operations
      reproduced: its operation count is right
      differs: "we count {ours} bit-level products, not {published}"
    - claim: bridged-cells-decrypt
      about: whether its benchmarks decrypt
      reproduced: all 18 bridged benchmarks decrypt
      differs: "at the sizes of its authors' later code, {ours} of its 18 bridged benchmarks are too deep to decrypt"
  variants: [bridged]
  advice: >-
    Too deep a circuit decrypts wrongly. Use our shallow ones where many values share a program, and
    tfhe-rs's integers for one value.
  gain: over-radix
