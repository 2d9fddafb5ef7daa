format: 1
study: ripple

findings:
  summary: >-
    Lookup tables compressed by wavelets are far more accurate than quantised ones, at about their
    speed.
  found:
    - claim: haar-error
      about: Haar's accuracy
      reproduced: "Haar has {ours} of quantisation's error on the sigmoid"
      differs: "Haar has {ours} of quantisation's error on the sigmoid, not half"
    - claim: bior-error
      about: the accuracy of biorthogonal tables
      reproduced: "our largest biorthogonal table of the sigmoid is {ours} times as accurate as the quantised one"
      differs: "our largest biorthogonal table of the sigmoid is only {ours} times as accurate as the quantised one"
    - claim: fig6-24-haar
      about: the speed of its authors' protocol
      reproduced: logistic regression is faster with Haar than with the full table
      differs: logistic regression is no faster with Haar than with the full table
    - claim: table1-time-sqrt-24-quantized
      about: Haar's speed beside quantisation
      reproduced: Haar is about as fast as quantisation
      differs: "quantisation takes {ours} of Haar's time, not {published}"
      inconclusive: whether Haar is as fast as quantisation is undecided
  variants: [haar, bior, paper-haar, paper-bior]
  advice: >-
    Use it on TFHE integers, or for a kink, a step or a singularity; for a smooth function, try a CKKS
    polynomial first. Results are approximate.
  gain: tuned-speed
