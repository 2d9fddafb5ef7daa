format: 1
study: deflation
# The paper adapts HEAAN. Of our libraries, only this one runs all its clients and its bootstraps.
decided_on: [lattigo]
claims:
  - exhibit: table3
    rule: {at_least: 0.965, reason: "The least that rounds to the paper's 97%."}
    items:
      - id: upload-saving
        statement: Communication falls by up to 97%.
        published: 0.97
        headline: true
        where: {kind: saving, metric: upload_bytes}
      - id: encryption-saving
        statement: Encryption's computation falls by up to 97%.
        published: 0.97
        headline: true
        where: {kind: saving, metric: encrypt_cpu}
        cause: >-
          Sampling is done once however many primes there are, so it does not shrink with them.
          The paper's own CPU times give 86%.
  - exhibit: table3
    rule: {at_least: 7, reason: "The paper expects more than its 7 times on a single thread."}
    items:
      - id: encryption-speed-up
        statement: On a CPU, encryption is 7 times faster than the same library's conventional one.
        published: 7
        headline: true
        where: {kind: speed-up, metric: encrypt_cpu}
  - exhibit: table3
    rule: {at_least: 2, reason: "Halved, or better."}
    items:
      - id: decryption-halved
        in_text: true
        statement: Decryption's computation is halved.
        published: 2
        where: {kind: speed-up, metric: decrypt_cpu}
        cause: Reading and checking the ciphertext is timed too, and is the same in both.
  - exhibit: table3
    rule: {within: 0.0051, reason: "Half the last digit of 0.98 MB, of which the sizes are multiples."}
    items:
      - id: upload-size
        statement: A Boosted-Deflation ciphertext takes 0.98 MB.
        published: 980000
        where: {kind: value, metric: upload_bytes, variant: boosted-deflation}
      - id: naive-upload-size
        statement: The naive combination uploads 4.90 MB.
        published: 4900000
        where: {kind: value, metric: upload_bytes, variant: naive}
      - id: plain-upload-size
        statement: A conventional ciphertext at L = 28 takes 28.0 MB.
        published: 28000000
        where: {kind: value, metric: upload_bytes, variant: plain}
        cause: 29 limbs of 0.98 MB make 28.5 MB.
  - exhibit: table3
    rule: {at_least: -1, reason: "The worst slot varies by up to a bit from key to key."}
    items:
      - id: no-precision-lost
        statement: No precision is lost beside an ordinary bootstrap (bits gained, in the worst slot).
        published: 0
        headline: true
        where: {kind: precision-gain}
        cause: >-
          Unencoded values reach the modular reduction at full size, where its approximation is
          worst; encoding makes them √N times smaller.
  - exhibit: table3
    rule: {within: 0.1, reason: "A ratio of like operations, on a CPU instead of an FPGA."}
    items:
      - id: deflate-is-free
        statement: With Boost, Deflate costs the server nothing more (15.1 over 15.3 ms).
        published: 0.987
        where: {kind: server-ratio}
  - exhibit: server
    rule: {within: 0.1, reason: "The stages' shares depend a little on the library and the chain."}
    items:
      - id: small-bootstrap
        in_text: true
        statement: The small bootstrap costs 72% of an ordinary one.
        published: 0.72
        cause: >-
          The transform that it omits is the one at few primes. The paper's own timings in §3.6
          give 88%.
  - exhibit: fig6
    rule: {at_most: 2, reason: "A count."}
    items:
      - id: two-more-bootstraps
        in_text: true
        statement: The server needs at most two more bootstraps, whatever the depth.
        published: 2
        cause: >-
          That holds when a bootstrap leaves half the chain. At 128-bit security, one that is
          precise on full-size values leaves far less.
  - exhibit: fig2
    rule: {within: 0.01, reason: "A size, with room for a header."}
    items:
      - id: expansion
        in_text: true
        statement: A ciphertext is 4 times the size of its 2^15 values.
        published: 4
        where: {column: expansion}
  - exhibit: fig8
    rule: {at_least: 0.975, reason: "The least that rounds to the paper's 98%."}
    items:
      - id: fewer-bootstraps-than-aes
        in_text: true
        statement: On 47 MB, the server does up to 98% fewer bootstraps than with hybrid AES-256.
        published: 0.98
  - exhibit: fig11
    rule: {at_least: 1344, reason: "At least as many frames."}
    items:
      - id: qqvga-rate
        in_text: true
        statement: 1,344 QQVGA frames a second cross a link of 112.5 MB/s.
        published: 1344
        where: {resolution: qqvga, pixels_per_value: 4, link: 112.5 MB/s}
  - exhibit: fig11
    rule: {at_least: 6, reason: "At least as many frames."}
    items:
      - id: vga-rate
        in_text: true
        statement: Six VGA frames a second cross a link of 12.5 MB/s.
        published: 6
        where: {resolution: vga, pixels_per_value: 4, link: 12.5 MB/s}
  - exhibit: fig12
    rule: {at_most: 76500000, reason: "No more than what rounds to the paper's size."}
    items:
      - id: mnist-upload
        in_text: true
        statement: The MNIST training set is uploaded in 76 MB.
        published: 76000000
  - exhibit: fig13
    rule: {at_most: 154500000, reason: "No more than what rounds to the paper's size."}
    items:
      - id: cifar-upload
        in_text: true
        statement: The 10,000 CIFAR-10 images are uploaded in 154 MB.
        published: 154000000
        cause: A ciphertext holds 21 images at one pixel a value; 64 need three pixels in each.
  - exhibit: fig13
    rule: {at_least: 0.9525, reason: "The least that rounds to the paper's 95.3%."}
    items:
      - id: cifar-saving
        in_text: true
        statement: The CIFAR-10 upload falls by 95.3%.
        published: 0.953
        where: {saving: true}
