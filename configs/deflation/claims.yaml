format: 1
study: deflation
# The paper adapts HEAAN. Of our libraries, only this one runs all its clients and its bootstraps.
decided_on: [lattigo]
# Figures that follow from the paper's own counts, primes and bandwidths are no claims here. The
# exhibits set them beside ours, from published.yaml.
claims:
  - exhibit: table3
    rule: {at_least: 0.965, reason: "The least that rounds to the paper's 97%."}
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
          contradict. The paper's timed figure is judged as encryption-speed-up.

  - id: no-precision-lost
    statement: >-
      No precision is lost beside an ordinary bootstrap, each at its best scale (bits gained, in the
      worst slot).
    published: 0
    source: Abstract and §3.4
    headline: true
    exhibit: table3
    where: {quantity: precision-gain}
    at_least: -1
    reason: The worst slot varies by up to a bit from key to key.

  - id: encryption-speed-up
    statement: On a CPU, encryption is 7 times as fast as the same library's conventional one.
    published: 7
    source: Table 3 and §5
    exhibit: table3
    where: {quantity: encryption-speed-up}
    at_least: 7
    reason: The paper expects more than its 7 times on a single thread.

  # Not in the abstract or the conclusion, but more than a remark: Table 3 times it.
  - id: decryption-halved
    statement: Decryption's computation is halved (41.2 to 14.2 ms).
    published: 2
    source: Table 3 and §3.2
    exhibit: table3
    where: {quantity: decryption-speed-up}
    at_least: 2
    reason: Halved, or better.

  - id: upload-size
    statement: A Boosted-Deflation ciphertext of 0.98 MB is all that a server needs.
    published: 980000
    source: Table 3
    exhibit: table3
    where: {quantity: upload}
    at_most: 985000
    reason: No more than what rounds to the paper's size.

  - id: deflate-is-free
    statement: With Boost, Deflate costs the server nothing more (15.1 over 15.3 ms).
    published: 0.987
    source: Table 3
    exhibit: table3
    where: {quantity: server-ratio}
    at_most: 1.086
    reason: A tenth over the paper's, for a CPU instead of an FPGA; less is no disagreement.

  - id: small-bootstrap
    statement: The small bootstrap costs 72% of an ordinary one.
    published: 0.72
    source: Caption of Fig. 7
    in_text: true
    exhibit: server
    within: 0.1
    reason: The stages' shares depend a little on the library and the chain.
    cause: >-
      The transform that it omits is the one at few primes. The paper's own timings in §3.6 give 88
      and 89%.

  - id: training-overhead
    statement: Over a whole training, the uploads add 23% to the server's time (3.1 to 3.8 s).
    published: 0.226
    source: §6.1
    in_text: true
    exhibit: fig12
    at_most: 0.262
    reason: The most that rounds to the paper's two times.

  - id: training-overhead-packed
    statement: With three pixels in a value, they add 6.5% (3.1 to 3.3 s).
    published: 0.065
    source: §6.1
    in_text: true
    exhibit: fig12
    where: {packed: true}
    at_most: 0.098
    reason: The most that rounds to the paper's two times.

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
