study: deflation

# The paper's figures on software, which the exhibits set beside ours.
facts:
  # Table 3: encryption and decryption in ms, upload and download in MB, and the server's ms.
  ablation:
    plain: [204.3, 41.2, 28.0, 0.98, 0.0]
    deflate: [183.3, 14.2, 28.0, 0.98, 5.2]
    boost: [52.2, 41.2, 0.98, 0.98, 15.3]
    naive: [93.2, 14.2, 4.90, 0.98, 19.7]
    boosted-deflation: [28.2, 14.2, 0.98, 0.98, 15.1]

  # Table 4: one NTT on that CPU.
  cpu_ntt_ms: 0.95

  # Table 1 and §3.6: L, L_eff, and the levels of the two transforms.
  chain: {levels: 30, refreshed: 15, encode: 4, decode: 4}

  # §3.6: an ordinary bootstrap, and its two transforms.
  bootstrap_seconds:
    CPU: {whole: 9.7, coeffs_to_slots: 2.15, slots_to_coeffs: 1.07}
    FPGA: {whole: 0.0153, coeffs_to_slots: 0.00362, slots_to_coeffs: 0.00178}

  # §1.1, §3.7 and Appendix 5, for 2^15 values: the client's multiplications (2^26, 2^21 and 2^25),
  # the expansion, and the bootstraps added.
  balance:
    plain: [67108864, 128, 0]
    boosted-deflation: [2097152, 4, 2]
    AES-256 (CKKS): [null, 1, 123]
    Pasta-3 (BFV or BGV): [67108864, 1.54, null]
    Pasta-4 (BFV or BGV): [33554432, 1.54, null]

  # §3.7 and Appendix 5: bootstraps for 512 KB and for 47 MB, and levels for 2^15 values.
  server_work:
    boosted-deflation: [null, null, 16]
    boosted-deflation, packed: [null, 444, null]
    AES-128 (CKKS): [87, null, null]
    AES-192 (CKKS): [105, null, null]
    AES-256 (CKKS): [123, 11562, null]
    Pasta-4 (BFV or BGV): [null, null, 5120]

  # §6: bytes a second of the slowest and the fastest 5G link, and frames a second.
  links: {12.5 MB/s: 12500000, 112.5 MB/s: 112500000}
  frame_rates:
    - {source: paper, resolution: QQVGA, link: 112.5 MB/s, rate: 1344}
    - {source: paper, resolution: VGA, link: 12.5 MB/s, rate: 6}
    - {source: "RISE [9]", resolution: QQVGA, link: 112.5 MB/s, rate: 70}

  # §6.1 and §6.2. A range is given by its top, which is that of three pixels in a value.
  applications:
    mnist:
      name: MNIST training
      images: 11982
      values_an_image: 256
      server: FPGA
      bootstraps: 96  # §3.7
      reported:
        plain: {upload_mb: 845, client_seconds: 32, server_seconds: 3.1}
        # The shares are 76 over 845 MB, and 3.8 over 3.1 s.
        boosted-deflation: {upload_mb: 76, server_seconds: 3.8,
                            link_share: 0.09, server_share: 1.226}
        boosted-deflation, packed: {upload_mb: 25, client_seconds: 0.05, server_seconds: 3.3,
                                    client_share: 0.002, link_share: 0.032, server_share: 1.065}
        hybrid encryption: {upload_mb: 19, client_seconds: 56, server_seconds: 6.6}
    cifar:
      name: CIFAR-10 inference
      images: 10000
      values_an_image: 3072
      reported:
        plain: {upload_mb: 3200}
        # 64 images in a ciphertext are three pixels in a value.
        boosted-deflation, packed: {upload_mb: 154, client_share: 0.002, link_share: 0.047,
                                    server_share: 1.035}
