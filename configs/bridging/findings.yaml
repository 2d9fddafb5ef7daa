format: 1
study: bridging

findings:
  summary: >-
    Mixing bit-level and modular arithmetic under one key makes programs one to two orders of
    magnitude faster.
  found:
    - claim: log-two-orders
      about: its gain on logistic regression
      reproduced: "its best gain over bit-level arithmetic, on 16-bit logistic regression, is {ours} times"
      differs: "its best gain over bit-level arithmetic, on 16-bit logistic regression, is only {ours} times"
      inconclusive: "its best gain over bit-level arithmetic, on 16-bit logistic regression, is roughly {ours} times"
    - claim: always-faster
      about: its least gain
      reproduced: "its least gain is {ours} times"
      differs: it loses to bit-level arithmetic on some benchmark
      inconclusive: "its least is roughly {ours}"
    - claim: imputation-multiplications-bit-level
      about: its count of operations
      reproduced: the count of products of its genomics case study matches, at fitted sizes
      differs: "we count {ours} bit-level products, not {published}"
    - claim: bridged-cells-decrypt
      about: whether its benchmarks decrypt
      reproduced: all 18 bridged benchmarks decrypt
      differs: >-
        in our circuits, {ours} of its 18 bridged benchmarks are too deep to decrypt, though the paper
        makes no claim on that
  variants: [bridged]
  advice: >-
    Too deep a circuit decrypts wrongly. Use our shallow ones where many values share a program, and
    tfhe-rs's integers for one value.
  gain: over-radix
