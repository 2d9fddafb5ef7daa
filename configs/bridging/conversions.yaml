study: bridging

experiments:
  # 129 is the paper's row, and is not prime; 131 is the nearest modulus for which it can work.
  - workload: conversion
    exhibits: [table1, table2]
    backends: [model]
    variants: [bridged]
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

  - workload: conversion
    exhibits: [fig2]
    backends: [seal]
    params: {to: modular, ring_degree: 8192}
    sweep: {width: [4, 16], signed: [false, true]}
    rounds: 1
    scales:
      standard:
        params: {ring_degree: 32768}
        sweep: {width: [4, 8, 16], signed: [false, true]}
        rounds: 2
      paper: {rounds: 15}

  - workload: conversion
    exhibits: [fig3]
    backends: [seal]
    variants: [bridged]
    params: {to: bits, ring_degree: 8192, max_seconds: 1}
    sweep: {plain_modulus: [5, 65537], width: [4], signed: [false, true]}
    rounds: 1
    scales:
      standard:
        params: {ring_degree: 32768, max_seconds: 6}
        sweep: {plain_modulus: [3, 17, 65537], width: [4, 8, 16, 32], signed: [false, true]}
      paper:
        params: {max_seconds: 7200}
        sweep:
          plain_modulus: [3, 5, 17, 257, 65537]
          width: [4, 8, 16, 32]
          signed: [false, true]
        rounds: 3

claims:
  - exhibit: table1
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
        where: {count: multiplications, to: bits, signed: false, width: 16, plain_modulus: 65537}
        cause: The table counts t turns of the loop, and Listing 8 runs t − 1
      - id: modular-to-signed
        statement: At t = 65537 a SecureMod becomes a 16-bit SecureInt in 4,194,370 multiplications.
        published: 4194370
        where: {count: multiplications, to: bits, signed: true, width: 16, plain_modulus: 65537}
        cause: Listing 9 searches twice and turns −1 into 0; ours searches once, and is right
