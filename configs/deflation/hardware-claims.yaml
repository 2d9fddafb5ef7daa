study: deflation

# Our core is another design of the paper's architecture. It can show that such a core fits the
# paper's cycles and cells; it has no clock, and so says nothing of milliseconds.
claims:
  - exhibit: table5
    rule:
      at_most: 718200
      reason: &no-slower Ours is another design of that architecture, and bears it out if no slower
    items:
      - id: hardware-encryption
        statement: The FPGA core encrypts in 718,200 cycles (3.78 ms at 190 MHz).
        published: 718200
        source: Table 4
        metric: encrypt_cycles
        where: &papers-simulation {workload: simulation, ring_degree: 2^16, butterflies: 4}

  - exhibit: table5
    rule: {at_most: 501600, reason: *no-slower}
    items:
      - id: hardware-decryption
        statement: The FPGA core decrypts in 501,600 cycles (2.64 ms at 190 MHz).
        published: 501600
        source: Table 4
        metric: decrypt_cycles
        where: *papers-simulation

  # The paper does not say where its 76 comes from; in Table 4 it is 37.3 ms over 0.49 ms.
  - id: hardware-over-prior-asic
    statement: The architecture is up to 76 times as fast as prior work (RISE, decrypting).
    published: 76
    source: Abstract
    headline: true
    exhibit: table4
    at_least: 76
    reason: *no-slower
    not_run: >-
      It needs an ASIC's clock, and we have only cycles. At an assumed 1 GHz the ratio to RISE's
      published time would follow from that assumption.

  - exhibit: table5
    rule: {within: 0.01, reason: "It needs every butterfly busy in every cycle, but for draining the pipeline"}
    items:
      - id: hardware-ntt-cycles
        statement: An NTT of 2^16 points takes 131,000 cycles.
        published: 131000
        source: Table 5
        metric: ntt_cycles
        where: *papers-simulation

  - exhibit: table5
    rule:
      at_most: 204
      reason: &no-larger Ours is another design, by another tool, and bears it out if no larger
    items:
      - id: hardware-dsp
        statement: The core fits in 204 DSPs.
        published: 204
        source: Table 4
        metric: dsp
        where: &papers-core {variant: xilinx-7, ring_degree: 2^16, butterflies: 4}

  - exhibit: table5
    rule: {at_most: 31421, reason: *no-larger}
    items:
      - id: hardware-lut
        statement: The core fits in 31,421 LUTs.
        published: 31421
        source: Table 4
        metric: lut
        where: *papers-core

  - exhibit: table5
    rule: {at_most: 34887, reason: *no-larger}
    items:
      - id: hardware-ff
        statement: The core fits in 34,887 flip-flops.
        published: 34887
        source: Table 4
        metric: ff
        where: *papers-core

  - exhibit: table5
    rule: {at_most: 326, reason: *no-larger}
    items:
      - id: hardware-bram
        statement: The core fits in 326 block RAMs.
        published: 326
        source: Table 4
        metric: bram
        where: *papers-core

  - id: hardware-cortex-a7-saving
    statement: On a Cortex-A7, encryption is an estimated 16.4 times as fast as Embedded SEAL's.
    published: 16.4
    source: Table 4
    exhibit: microcontrollers
    at_least: 16.4
    reason: &an-estimate To beat an estimate is no disagreement
    not_run: &no-board >-
      It estimates times of Embedded SEAL on a board, with 30-bit primes. We count the emulated
      instructions of a conventional client of our own, with 60-bit primes.

  - id: hardware-cortex-m4-saving
    statement: On a Cortex-M4, encryption is an estimated 12.9 times as fast as Embedded SEAL's.
    published: 12.9
    source: Table 4
    exhibit: microcontrollers
    at_least: 12.9
    reason: *an-estimate
    not_run: *no-board
