study: ripple
facts:
  library_notes:
    - On tfhe-rs the server takes a whole number apart, and can compute on with the result.
    - On BFV the client encrypts each index bit, and shifts the result of `bior` itself.
    - On CKKS the client encrypts the index alone, and joins the limbs of the result.
experiments:
  # A library that batches gets a ring of values; the one value of tfhe-rs is the first of them.
  - &library
    workload: lookup
    backends: [tfhe-rs]
    variants: [quantized, haar, bior-fused]
    exhibits: [libraries]
    params: {function: sigmoid, domain: [-8, 8], precision_bits: 16}
    sweep: {table_bits: [8]}
    rounds: 1
    scales:
      standard:
        variants: [quantized, haar, bior, bior-fused]
        sweep: {table_bits: [8, 12]}
        rounds: 3
  - <<: *library
    backends: [seal]
    variants: [quantized, haar, bior]
    points: [{values: 16384}]
    scales:
      standard: {sweep: {table_bits: [8, 12]}, rounds: 3}
  - <<: *library
    backends: [openfhe-python]
    variants: [quantized, haar]
    points: [{values: 1024, ring_degree: 1024}]
    scales:
      standard: {points: [{values: 65536}], rounds: 1}
      paper: {rounds: 5}
# The paper's library, or else our cleartext model of its tables.
decided_on: [tfhe-rs, model]
claims:
  - exhibit: libraries
    rule: {within: 0.25, reason: 'The paper gives these factors in words: "the same" and "halving"'}
    items:
      - {id: haar-speed, published: 1, headline: true, statement: Haar takes the time of quantisation,
         where: {metric: evaluate_cpu, variant: haar, over: quantized}}
      - {id: haar-error, published: 0.5, headline: true, statement: Haar halves the error of quantisation,
         where: {metric: mae, variant: haar, over: quantized}}
  - exhibit: libraries
    rule: {at_least: 1, reason: The text says only which is slower}
    items:
      - {id: bior-speed, in_text: true, published: slower, statement: Biorthogonal is slower than Haar,
         where: {metric: evaluate_cpu, variant: bior, over: haar}}
  - exhibit: libraries
    rule: {at_least: 10, reason: An order of magnitude is a factor of ten}
    items:
      - {id: bior-error, published: an order of magnitude, headline: true,
         statement: Biorthogonal is far more accurate than quantisation,
         where: {metric: mae, variant: quantized, over: bior}}
improvements:
  - {id: fused-speed, exhibit: table1, column: CPU gain over bior, row: {variant: bior-fused},
     statement: "CPU time of the paper's biorthogonal protocol over that of our fused one"}
  - {id: fused-error, exhibit: table1, column: error gain over the paper, row: {variant: bior-fused},
     statement: "The paper's biorthogonal mean error over that of our aligned, rounded tables"}
  - {id: batched, exhibit: libraries, column: time per value, row: {variant: haar, T: 8},
     statement: "Time for each value of a Haar lookup, which BFV and CKKS batch"}
gaps:
  seal: The applications and Algorithm 1 need the bits of an encrypted number, which BFV does not give cheaply.
  openfhe-python: Only the tables of one lookup are written; the applications and `bior` are not.
  openfhe-cpp: Not written; the Python wheel has the same functional bootstrapping.
  lattigo: Not written yet.
