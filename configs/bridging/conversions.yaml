study: bridging

facts:
  # The rows of Table 1, with its multiplications from SecureMod. Those at t = 129 depart from
  # Table 2's formulas; all its other entries follow them.
  table1:
    - {s: 4, t: 17, to_unsigned: 136, to_signed: 274}
    - {s: 7, t: 129, to_unsigned: 1778, to_signed: 3558}
    - {s: 8, t: 65537, to_unsigned: 1572888, to_signed: 3145778}
    - {s: 16, t: 65537, to_unsigned: 2097184, to_signed: 4194370}
  # §3.3, at n = 2^15.
  multiplication_seconds: 0.41

experiments:
  # 129 is the paper's row, and is not prime; 131 is the nearest modulus for which it can work.
  - workload: conversion
    exhibits: [table1, table2]
    backends: [model]
    variants: [bridged]
    params: {as_published: true}
    points:
      - {width: 4, plain_modulus: 17}
      - {width: 16, plain_modulus: 65537}
    sweep: {to: [modular, bits], signed: [false, true]}
    scales:
      standard:
        points:
          - {width: 4, plain_modulus: 17}
          - {width: 7, plain_modulus: 129}
          - {width: 7, plain_modulus: 131}
          - {width: 8, plain_modulus: 65537}
          - {width: 16, plain_modulus: 65537}

  # §3.2.4 asks for 2^s ≥ t, which no row of Table 1 meets.
  - workload: conversion
    exhibits: [table1, table2]
    backends: [model]
    variants: [bridged]
    params: {to: bits, signed: true, as_published: true, width: 17, plain_modulus: 65537}

  # The same at a small modulus; and our own signed conversion.
  - workload: conversion
    exhibits: [table1, table2]
    only: [standard, paper]
    backends: [model]
    variants: [bridged]
    params: {to: bits, signed: true}
    points:
      - {width: 8, plain_modulus: 17, as_published: true}
      - {width: 16, plain_modulus: 65537}

  - workload: conversion
    exhibits: [fig2]
    backends: [seal]
    params: {to: modular, ring_degree: 8192}
    sweep: {width: [4, 16], signed: [false, true]}
    rounds: 1
    scales:
      standard:
        params: {ring_degree: 32768}
        rounds: 3
      paper: {sweep: {width: [4, 8, 16], signed: [false, true]}, rounds: 15}

  - workload: conversion
    exhibits: [fig3]
    backends: [seal]
    variants: [bridged]
    params: {to: bits, as_published: true, ring_degree: 8192, max_seconds: 1}
    sweep: {plain_modulus: [5, 65537], width: [4], signed: [false, true]}
    rounds: 1
    scales:
      standard:
        params: {ring_degree: 32768, max_seconds: 0}
        sweep: {plain_modulus: [17, 65537], width: [4, 16], signed: [false, true]}
      paper:
        params: {max_seconds: 7200}
        sweep:
          plain_modulus: [3, 5, 17, 257, 65537]
          width: [4, 8, 16, 32]
          signed: [false, true]
        rounds: 3

claims:
  - exhibit: table1
    source: Table 1
    rule: {within: 0, reason: Counts are exact}
    items:
      - id: unsigned-to-modular
        statement: A 16-bit SecureUint becomes a SecureMod in 30 additions.
        published: 30
        where: {count: additions, to: modular, signed: false, width: 16, plain_modulus: 65537}
      - id: signed-to-modular
        statement: A 16-bit SecureInt becomes a SecureMod with 2 multiplications.
        published: 2
        where: {count: multiplications, to: modular, signed: true, width: 16, plain_modulus: 65537}
      - id: modular-to-unsigned
        statement: At t = 65537 a SecureMod becomes a 16-bit SecureUint in 2,097,184 multiplications.
        published: 2097184
        not_run: >-
          Derived: it is Table 2's formula, and our count equals it only since we run the t turns
          that the formula counts, where Listing 8 prints t − 1.
      - id: modular-to-signed
        statement: At t = 65537 a SecureMod becomes a 16-bit SecureInt in 4,194,370 multiplications.
        published: 4194370
        where: {count: multiplications, to: bits, signed: true, width: 16, plain_modulus: 65537}
        cause: >-
          Listing 9's final choice between two words takes 2s products, as §3.2.1 says, and Table 2
          counts 2. The rest of the count agrees
  - exhibit: table1
    rule: {at_most: 0, reason: A conversion must keep every value}
    items:
      - id: signed-conversion-right
        in_text: true
        statement: >-
          Where 2^s ≥ t, Listing 9 converts a SecureMod to a SecureInt (taken at s = 17 and
          t = 65537, with the residues over t/2 as negative).
        published: no wrong value
        source: §3.2.4
        where: {count: wrong_values, to: bits, signed: true, width: 17, plain_modulus: 65537}
        cause: >-
          Listing 9 adds 2^s − t modulo t and not in bits, and reads the sign from a bit that most
          negative residues do not set. If only those that set it count as negative, one value is
          wrong. The paper calls this conversion impractical, and none of
          its programs uses it
  - exhibit: fig2
    decided_on: [seal]
    rule: {above: 1, reason: The signed conversion's time over the unsigned one's}
    items:
      - id: signed-conversion-slower
        in_text: true
        statement: A SecureInt takes longer to become a SecureMod than a SecureUint (at 16 bits).
        published: over 1
        source: §4.2 and Fig. 2
        where: {width: 16}
