study: ripple
facts:
  library_notes:
    - On tfhe-rs the server takes a whole number apart, and can compute on with the result.
    - On BFV the client encrypts each index bit, and shifts the result of `bior` itself.
    - For a table on CKKS the client encrypts the index alone, and joins the limbs of the result.
    - A polynomial is fitted to a largest error of 1e-4, and its slots are checked against its bound.
experiments:
  # A library that batches gets a ring of values; the one value of tfhe-rs is the first of them.
  - &library
    workload: lookup
    backends: [tfhe-rs]
    variants: [quantized, haar, haar-tuned, bior-fused]
    exhibits: [libraries, frontier]
    params: {function: sigmoid, domain: [-8, 8], precision_bits: 16}
    sweep: {table_bits: [8]}
    rounds: 1
    scales:
      standard:
        variants: [quantized, haar, bior, bior-slope, haar-tuned, bior-fused]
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
  - <<: *library
    backends: [lattigo, seal, openfhe-python]
    variants: [polynomial]
    points: [{values: 8192, max_error: 1.0e-4}]
    sweep: {}
    scales:
      standard: {rounds: 9}
# The paper's library, or else our cleartext model of its tables.
decided_on: [tfhe-rs, model]
claims:
  - exhibit: libraries
    rule: {within: 0.25, reason: 'The paper gives this factor as the word "halving"'}
    items:
      - {id: haar-error, published: 0.5, headline: true, statement: Haar halves the error of quantisation,
         where: {metric: mae, variant: haar, over: quantized}}
  - exhibit: libraries
    rule: {at_least: 10, reason: An order of magnitude is a factor of ten}
    items:
      - {id: bior-error, published: an order of magnitude, headline: true,
         statement: Biorthogonal is far more accurate than quantisation,
         where: {metric: mae, variant: quantized, over: bior}}
gaps:
  seal: On BFV, the applications and Algorithm 1 would need the bits of an encrypted number. They run as a polynomial on CKKS.
  openfhe-python: Of the tables, only those of one lookup are written. The applications run as a polynomial.
  openfhe-cpp: Not written; the Python wheel has the same functional bootstrapping and polynomials.
  lattigo: Only the polynomial is written.
