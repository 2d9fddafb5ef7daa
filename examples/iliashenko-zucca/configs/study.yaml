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
      - {width: 6, plain_modulus: 131, ring_degree: 16384}
      - {width: 7, plain_modulus: 257, ring_degree: 16384}
  - {<<: *all, backends: [model], variants: [univariate], exhibits: [counts], sweep: {equality: [false, true]}}

exhibits:
  comparators:
    title: Comparing two integers, at 128 bits of security
    metric: [slot_cpu, evaluate_cpu, ring_degree, slots, multiplications, depth, upload_bytes]
    rows: [backend, width, plain_modulus, variant]
    labels: {slot_cpu: time per slot, evaluate_cpu: time, upload_bytes: upload, plain_modulus: p}
    notes: >-
      The paper packs these small moduli into HElib's rings. SEAL cannot pack them and Lattigo
      only some, in part, so these times say nothing of the paper's. The paper's rival is Tan et
      al., not Bridging, which needs a ciphertext for each bit where the polynomial needs one.
  counts: {metric: [multiplications, depth], rows: [plain_modulus, equality], title: The polynomial}

claims:
  - {id: sparse, statement: The polynomial in z = x − y has one term of even degree, published: 1,
     source: Section 3, in_text: true, exhibit: counts, metric: even_terms, take: largest, within: 0}
  - {id: products, statement: 'It takes √(p−3) + 1.5·log2(p−3) + O(1) products', published: O(1),
     source: Section 3, in_text: true, exhibit: counts, metric: excess_products, take: largest,
     at_most: 0, reason: 'Ours less the formula, with O(1) taken as 0, which is stricter'}
  - {id: equality, statement: It gives equality too with no further product, published: 1, within: 0,
     source: Section 3, in_text: true, exhibit: counts, metric: multiplications, take: largest,
     of: {equality: true}, over: {equality: false}}
  - {id: bivariate, statement: The bivariate circuit takes 2p − 6 products where Tan et al. take 3p − 5,
     published: 2p − 6, source: Section 3, in_text: true, at_most: 0, not_run: It is not implemented}
  - &helib
    id: pair
    statement: A pair of 64-bit integers is compared in 11 ms, amortised
    published: 0.011
    source: Abstract
    headline: true
    within: 0.2
    not_run: It needs HElib's rings, whose slots are extension fields of a small prime
  - {<<: *helib, id: gain, published: 3, statement: It is up to 3 times as fast as Tan et al.}
  - {<<: *helib, id: tfhe, published: 1, statement: BGV and BFV compare about as fast as TFHE}
  - {<<: *helib, id: sort, published: 19, statement: 'Sorting 64 32-bit integers takes 19 s, amortised'}
  - {<<: *helib, id: minimum, published: 9.5, statement: 'The least of them is found in 9.5 s, amortised'}
