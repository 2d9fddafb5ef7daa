# What does bridging save on a program of our own? Bids have 6 bits.
format: 1
study: auction
experiments:
  - workload: circuit
    backends: [seal]
    variants: [bit-level, bridged, bridged-tuned]
    # A variant of the paper forecast to take over 5 s is modelled from timed gates.
    params: {program: auction.py, width: 6, max_seconds: 5}
    rounds: 3
