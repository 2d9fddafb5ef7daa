format: 1
study: primitives

findings:
  summary: Which library is fastest at each operation, at equal parameters and 128 bits.
  advice: Times turn on the parameters, so run your own ring degree and depth.
