study: iliashenko-zucca
title: Comparison by a polynomial over a prime field
paper: >-
  Iliashenko and Zucca, Faster homomorphic comparison operations for BGV and BFV, PETS 2021. Claims
  are from the manuscript in the authors' repository, iliailia/comparison-circuit-over-fq.

experiments:
  # One modulus and range for all, at 128 bits. `ring_degree` is that of `bridged` alone.
  - &all
    workload: less-than
    backends: [seal, lattigo]
    exhibits: [comparators]
    points:
      - {width: 3, plain_modulus: 17, ring_degree: 8192}
      - {width: 7, plain_modulus: 257, ring_degree: 16384}
  # Bridging's own modulus, which fills every slot.
  - <<: *all
    variants: [bridged-tuned]
    points: [{width: 3, plain_modulus: 65537}, {width: 7, plain_modulus: 65537}]
  - <<: *all
    exhibits: [equality]
    variants: [univariate]
    points: [{equality: false}, {equality: true}]

exhibits:
  comparators:
    title: Comparing two integers, at 128 bits of security
    metric: [slot_cpu, evaluate_cpu, slots, multiplications, depth, upload_bytes]
    rows: [backend, width, plain_modulus, variant]
    labels: {slot_cpu: time per slot, evaluate_cpu: time, upload_bytes: upload, plain_modulus: p}
    notes: >-
      The paper packs these small moduli into HElib's rings. SEAL cannot pack them and Lattigo
      only in part, so these times say nothing of the paper's. The paper's rival is Tan et al.,
      not Bridging, which needs a ciphertext for each bit where the polynomial needs one.
      At p = 65537, which fills every slot, the polynomial has degree 65536 and is not run: compare
      rows of the same p.
  equality:
    title: The polynomial at p = 257, with and without equality
    metric: [evaluate_cpu, multiplications]
    rows: [backend, equality]
    labels: {evaluate_cpu: time}

claims:
  - id: sparse
    statement: The less-than polynomial in z = x − y has only one term of even degree
    published: 1
    source: Section 3, univariate interpolation
    metric: even_terms
    of: univariate
    take: largest
    within: 0
  - id: products
    statement: It takes √(p−3) + 1.5·log2(p−3) + O(1) products of ciphertexts, here at p = 257
    published: 27.9
    source: Section 3, univariate interpolation
    metric: multiplications
    of: univariate
    where: {plain_modulus: 257}
    at_most: 27.9
    reason: We take O(1) as 0, which is stricter than the paper
  - id: equality
    exhibit: equality
    statement: Evaluating it gives equality too, almost for free
    published: almost for free
    source: Section 3, and Conclusion
    metric: evaluate_cpu
    of: {equality: true}
    over: {equality: false}
    at_most: 1.25
    reason: The paper counts one more subtraction; we allow a quarter more time for noise
  - &helib
    id: pair
    statement: A pair of 64-bit integers is compared in 11 ms, amortised
    published: 0.011
    source: Abstract
    headline: true
    within: 0.2
    not_run: It needs HElib's rings, whose slots are extension fields of a small prime
  - {<<: *helib, id: gain, published: 3, statement: It is up to 3 times as fast as Tan et al.}
  - {<<: *helib, id: sort, published: 19, statement: 'Sorting 64 32-bit integers takes 19 s, amortised'}
  - {<<: *helib, id: minimum, published: 9.5, statement: 'Their minimum takes 9.5 s, amortised'}
