study: deflation

claims:
  - exhibit: table4
    rule:
      at_most: 0.00378
      reason: &no-slower Ours is another design of that architecture, and bears it out if no slower
    items:
      - id: hardware-encryption
        statement: At 190 MHz the FPGA core encrypts in 3.78 ms.
        published: 0.00378
        where: {metric: encrypt_cycles}

  - exhibit: table4
    rule: {at_most: 0.00264, reason: *no-slower}
    items:
      - id: hardware-decryption
        statement: At 190 MHz the FPGA core decrypts in 2.64 ms.
        published: 0.00264
        where: {metric: decrypt_cycles}

  # The paper does not say where its 76 comes from; in Table 4 it is 37.3 ms over 0.49 ms.
  - exhibit: table4
    rule: {at_least: 76, reason: *no-slower}
    items:
      - id: hardware-over-prior-asic
        statement: The architecture is up to 76 times as fast as prior work (RISE, decrypting).
        published: 76
        headline: true
        where: {metric: decrypt_cycles, over_rise: true}

  - exhibit: table5
    rule: {within: 0.01, reason: "The butterflies fix it, but for draining the pipeline"}
    items:
      - id: hardware-ntt-cycles
        statement: An NTT of 2^16 points takes 131,000 cycles.
        published: 131000
        metric: ntt_cycles
        where: {workload: simulation, ring_degree: 2^16, butterflies: 4}

  - exhibit: table5
    rule: {within: 0, reason: The architecture fixes these counts}
    items:
      - id: hardware-dsp
        statement: The core takes 204 DSPs.
        published: 204
        metric: dsp
        where: &papers-core {variant: xilinx-7, ring_degree: 2^16, butterflies: 4}
      - id: hardware-polynomial-bram
        statement: One polynomial takes 108 block RAMs.
        published: 108
        metric: memory_bram
        where: *papers-core

  - exhibit: table5
    rule:
      at_most: 31421
      reason: &no-larger Ours is another design, by another tool, and bears it out if no larger
    items:
      - id: hardware-lut
        statement: The core fits in 31,421 LUTs.
        published: 31421
        metric: lut
        where: *papers-core

  - exhibit: table5
    rule: {at_most: 34887, reason: *no-larger}
    items:
      - id: hardware-ff
        statement: The core fits in 34,887 flip-flops.
        published: 34887
        metric: ff
        where: *papers-core

  - exhibit: table5
    rule: {at_most: 326, reason: *no-larger}
    items:
      - id: hardware-bram
        statement: The core fits in 326 block RAMs.
        published: 326
        metric: bram
        where: *papers-core

  - exhibit: microcontrollers
    rule:
      within: 0.3
      reason: Ours is a ratio of instructions and the paper's of times, and instructions vary in cost
    items:
      - id: hardware-cortex-a7-saving
        statement: On a Cortex-A7, encryption is 16.4 times as fast as a conventional client's.
        published: 16.4
        where: {processor: Cortex-A7}
        cause: &cheaper-client >-
          Ours saves more. Both baselines cost a little over 100 NTTs, but the paper's estimate for
          its own client is 7 to 8 NTTs, and ours takes under 4.
      - id: hardware-cortex-m4-saving
        statement: On a Cortex-M4, encryption is 12.9 times as fast as a conventional client's.
        published: 12.9
        where: {processor: Cortex-M4}
        cause: *cheaper-client

improvements:
  - id: hardware-streaming
    statement: Encryption cycles of our FPGA core, which multiplies as words stream past, over the paper's
    exhibit: fig14
    column: over paper
    row: {operation: encrypt, phase: total}
