format: 1
study: ripple

findings:
  summary: >-
    Lookup tables compressed by wavelets are far more accurate than quantised ones, at about their
    speed.
  found:
    - claim: haar-error
      about: Haar's accuracy
      reproduced: "Haar has {ours} of quantisation's error"
      differs: "Haar has {ours} of quantisation's error, not half"
    - claim: bior-error
      about: the accuracy of biorthogonal tables
      reproduced: "biorthogonal tables are {ours} times as accurate as quantised ones"
      differs: "biorthogonal tables are only {ours} times as accurate as quantised ones"
    - claim: fig6-24-haar
      about: the speed of its authors' protocol
      reproduced: Haar is faster than the full table
      differs: Haar is no faster than the full table
  variants: [haar, bior, paper-haar, paper-bior]
  advice: >-
    Use it on TFHE integers, or for a kink, a step or a singularity; for a smooth function, try a CKKS
    polynomial first. Results are approximate.
  gain: tuned-speed
