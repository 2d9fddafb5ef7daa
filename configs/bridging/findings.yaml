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
      inconclusive: "it makes logistic regression about {ours} times as fast, too loosely known to decide"
    - claim: imputation-multiplications-bit-level
      about: its count of operations
      reproduced: its count of bit-level products is exact
      differs: "we count {ours} bit-level products, not {published}"
    - claim: bridged-cells-decrypt
      about: whether its benchmarks decrypt
      reproduced: all 18 bridged benchmarks decrypt
      differs: "{ours} of its 18 bridged benchmarks are too deep to decrypt, which the paper does not say"
  variants: [bridged]
  advice: >-
    Use our shallow circuits, bridged-tuned, where many values share a program, and tfhe-rs's integers
    for one value or unbounded depth. A circuit that is too deep decrypts to a wrong answer.
  gain: over-radix
