format: 1
study: deflation

findings:
  summary: >-
    A client that leaves encoding and most primes to the server's bootstrap sends and computes up to
    97% less, and loses no precision.
  found:
    - claim: upload-saving
      about: the smaller upload
      reproduced: "a server answers rightly from one prime, so the upload falls by {ours:%}"
      differs: "the upload falls by only {ours:%}"
    - claim: encryption-speed-up
      about: the saving in encryption
      reproduced: "encryption is {ours} times as fast as at the paper's 29 primes"
      differs: "encryption is only {ours} times as fast, not {published}"
    - claim: no-precision-lost
      about: its precision
      reproduced: it is about as precise as an ordinary bootstrap
      differs: it is less precise than an ordinary bootstrap
  variants: [boosted-deflation]
  advice: >-
    Use it where the server bootstraps anyway and the client or its link is the limit. The server must
    never see decrypted values. In hardware, take our tuned core: that of the paper's design draws its
    noise under an 80-bit key.
  gain: c-client
