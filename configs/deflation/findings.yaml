format: 1
study: deflation

findings:
  summary: >-
    A client that leaves encoding and most primes to the server's bootstrap sends and computes up to
    97% less, and loses no precision.
  found:
    - claim: upload-saving
      about: the smaller upload
      reproduced: "the upload falls by {ours:%}"
      differs: "the upload falls by only {ours:%}"
    - claim: encryption-saving
      about: the saving in encryption
      reproduced: "the time to encrypt falls by {ours:%}"
      differs: "the time to encrypt falls by {ours:%}, less than claimed"
    - claim: no-precision-lost
      about: its precision
      reproduced: it is as precise as an ordinary bootstrap
      differs: it is less precise than an ordinary bootstrap
  variants: [boosted-deflation]
  advice: The server must bootstrap each upload, and must never see decrypted values.
  gain: c-client
