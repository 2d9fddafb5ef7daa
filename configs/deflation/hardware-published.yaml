study: deflation

facts:
  # The backend that is our version of the paper's core.
  core: fpga

  # Table 4's estimates in ms: an NTT, Embedded SEAL's encryption, and the paper's own.
  # `backend` tells the processor of a record that does not declare one.
  processors:
    - {name: Cortex-A7, backend: cortex-a7, ntt_ms: 106, conventional_ms: 12354, boosted_ms: 753}
    - {name: Cortex-M4, backend: cortex-m4, ntt_ms: 544, conventional_ms: 58463, boosted_ms: 4535}

  # Table 4's FPGA and ASIC rows. Milliseconds are of an NTT, an encryption and a decryption;
  # cells are LUTs, FFs, DSPs and BRAMs.
  works:
    - {name: paper, platform: Kintex-7, log_n: 16, prime_bits: 60,
       milliseconds: [0.71, 3.78, 2.64], cells: [31421, 34887, 204, 326]}
    - {name: "[19], BFV", platform: Virtex-7, log_n: 10, prime_bits: 32,
       milliseconds: [0.0004, 0.001, 0.0008], cells: [77000, null, 952, 325.5]}
    - {name: "[17]", platform: Zynq UltraScale+, log_n: 13, prime_bits: 32,
       milliseconds: [null, 7.79, null]}
    - {name: "ALOHA [16]", platform: Kintex-7, log_n: 13, prime_bits: 54,
       milliseconds: [0.27, 1.87, 0.87], cells: [20728, 17647, 100, 82.5]}
    # The paper implies 31 limbs for this one, and scales the others as if they had one.
    - {name: "[18]", platform: Alveo U250, log_n: 16, prime_bits: 60, limbs: 31,
       milliseconds: [0.13, 16.9, 3.9], cells: [1179000, 1036000, 12288, 828.5]}
    - {name: paper, platform: "ASIC, 7 nm", log_n: 16, prime_bits: 60,
       milliseconds: [0.13, 0.70, 0.49], square_mm: 0.22}
    - {name: paper, platform: "ASIC, 28 nm", log_n: 16, prime_bits: 60,
       milliseconds: [0.13, 0.70, 0.49], square_mm: 3.36}
    - {name: "RACE [53]", platform: "ASIC, 12 nm", log_n: 13, prime_bits: 30,
       milliseconds: [null, 110.3, 19.1], square_mm: 0.06}
    - {name: "RACE [53]", platform: "ASIC, 12 nm", log_n: 14, prime_bits: 30,
       milliseconds: [null, 328.9, 51.4], square_mm: 0.12}
    - {name: "RISE [9]", platform: "ASIC, 12 nm", log_n: 13, prime_bits: 30,
       milliseconds: [null, 20.0, 19.0], square_mm: 0.11}
    - {name: "RISE [9]", platform: "ASIC, 12 nm", log_n: 14, prime_bits: 30,
       milliseconds: [null, 41.6, 37.3], square_mm: 0.18}

  # Table 5: LUTs, FFs, DSPs, BRAMs and cycles.
  components:
    memory (each of 3): [800, 1400, 0, 108, 65600]
    NTT core (each of 3): [6800, 7200, 48, 0, 131000]
    twiddle generator: [6600, 8700, 48, 2, null]
    multiply and add: [900, 1000, 12, 0, 65600]
    PRNG and samplers: [700, 500, 0, 0, 131000]
    scaling: [700, 300, 0, 0, 65600]
    total: [32000, 36000, 204, 326, null]
