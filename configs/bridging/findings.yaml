format: 1
study: bridging

findings:
  summary: >-
    Mixing bit-level and modular arithmetic under one key makes programs one to two orders of
    magnitude faster.
  found:
    - claim: always-faster
      about: its lead over bit-level arithmetic
      reproduced: "it beats bit-level arithmetic on each benchmark compared, by {ours} times or more"
      differs: it loses to bit-level arithmetic on some benchmark
    - claim: log-speed-up
      about: its gain on logistic regression
      reproduced: "it makes logistic regression {ours} times as fast"
      differs: "it makes logistic regression {ours} times as fast, not {published}"
  variants: [bridged]
  advice: Check your circuit's depth first, since one that is too deep decrypts to a wrong answer.
