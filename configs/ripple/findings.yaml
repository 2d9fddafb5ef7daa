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
    - claim: haar-speed
      about: Haar's speed
      reproduced: Haar is about as fast as quantisation
      differs: "Haar takes {ours} times quantisation's time, not the same"
    - claim: bior-error
      about: the accuracy of biorthogonal tables
      reproduced: "biorthogonal tables are {ours} times as accurate as quantised ones"
      differs: "biorthogonal tables are only {ours} times as accurate as quantised ones"
  variants: [haar, bior]
  advice: Its results are approximate, so bound the error for your own function first.
