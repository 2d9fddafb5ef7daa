format: 1
study: deflation
# The paper adapts HEAAN. Of our libraries, only this one runs all its clients and its bootstraps.
decided_on: [lattigo]
# Figures that follow from the paper's own counts, primes and bandwidths are no claims here. The
# exhibits set them beside ours, from published.yaml.
claims:
  - exhibit: table3
    rule:
      at_least: 0.965
      reason: >-
        The least that rounds to the paper's 97%. The sizes follow from the limbs; what can fail is the
        server's answer, and a wrong one saves nothing.
    source: Abstract
    items:
      - id: upload-saving
        statement: Communication falls by up to 97%, with a server that answers rightly from one limb.
        published: 0.97
        headline: true
        where: {quantity: upload-saving}
      - id: encryption-saving
        statement: Encryption's computation falls by up to 97%.
        published: 0.97
        headline: true
        not_run: >-
          It is a count of NTTs, 3 for 93, which follows from the algorithm and no run can
          contradict. The paper's timed figure, a 7-fold gain, is a claim of its own.

  - id: no-precision-lost
    statement: >-
      No precision is lost beside an ordinary bootstrap (bits gained on the mean error, with both at
      the scale that we found best).
    published: 0
    source: Abstract and §3.4
    headline: true
    exhibit: table3
    where: {quantity: precision-gain}
    at_least: -1
    reason: Under one bit is no loss. Unlike the worst slot's, the mean error hardly moves with the keys.

  - id: encryption-speed-up
    statement: On a CPU, encryption is 7 times as fast as the same library's conventional one.
    published: 7
    source: Table 3 and §5
    exhibit: table3
    where: {quantity: encryption-speed-up}
    at_least: 7
    reason: The paper expects more than its 7 times on a single thread.

  - id: decryption-halved
    statement: Decryption's computation is halved, beside a client that decodes at one limb.
    published: 2
    source: §3.2
    in_text: true
    exhibit: table3
    where: {quantity: decryption-speed-up}
    decided_on: [seal]  # Its client needs no floating point, as in the paper; Lattigo's decoder does.
    at_least: 2
    reason: Halved, or better.

  - id: deflate-is-free
    statement: With Boost, Deflate costs the server nothing more (15.1 over 15.3 ms).
    published: 0.987
    source: Table 3
    exhibit: table3
    where: {quantity: server-ratio}
    at_most: 1.035
    reason: Decoding is about 7% of a bootstrap. Half of that parts free from paid for.

  - id: small-bootstrap
    statement: The small bootstrap costs 72% of an ordinary one (which we read as time).
    published: 0.72
    source: Caption of Fig. 7
    in_text: true
    exhibit: server
    within: 0.1
    reason: The stages' shares depend a little on the library and the chain.
    cause: >-
      It omits only the cheaper of the two transforms, and the paper's own timings in §3.6 give 88 and
      89%. If the caption means depth, it is about right: 12 of the paper's 16 levels are 75%.

  - id: training-overhead
    statement: >-
      Over a whole training, the uploads add 23% to the server's time (3.1 to 3.8 s), or 6.5% packed.
    published: 0.226
    source: §6.1
    in_text: true
    exhibit: fig12
    at_most: 0.262
    reason: The most that rounds to the paper's two times.
    not_run: >-
      It turns on the number of ciphertexts, which §6.1 leaves open. At about one bootstrap each, our
      47 would add 23%, the 77 that its 76 MB imply 38%, and the 96 of its baseline 47%. Nobody counts
      separating packed pixels.

  # Our own questions.
  - id: slow-links-only
    statement: >-
      With a server on one CPU thread, one limb is done sooner than the whole chain only on links
      slower than the paper's slowest (in MB/s).
    exhibit: table3
    where: {quantity: break-even}
    below: 12.5
    reason: The slowest link of §6.

  - id: c-client-fastest
    statement: At one limb, our C client encrypts faster than every library of the run.
    exhibit: libraries
    decided_on: [c-client]
    above: 1
    reason: Faster at all.
