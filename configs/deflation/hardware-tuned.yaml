study: deflation

# Only `tuned-core` and Table 4 read these: the paper's claims are about the paper's core.
experiments:
  - workload: simulation
    exhibits: [table4, tuned-core]
    backends: [fpga]
    variants: [tuned]

  # At the paper's port width, to tell the gain of the schedule from that of the ports.
  - workload: simulation
    exhibits: [tuned-core]
    only: [standard, paper]
    backends: [fpga]
    variants: [tuned-64]

  - workload: synthesis
    exhibits: [table4, tuned-core]
    only: [standard, paper]
    backends: [fpga]
    variants: [tuned]

improvements:
  - id: tuned-core-encryption
    statement: >-
      Speed of encryption, in cycles, of a 128-bit secure core with 128-bit ports, over our core of
      the paper's architecture, which has 64-bit ports and an 80-bit generator
    exhibit: tuned-core
    column: encryption speed-up
    row: {core: tuned, port bits: 128}

facts:
  # A 64-bit-wide macro of ASAP7's own SRAM library (asap7_sram_0p0), by its LEF file.
  asap7_memory: {macro: srambank_256x4x64_6t122, bits: 65536, microns: [30.348, 77.76]}
