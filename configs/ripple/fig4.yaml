study: ripple
experiments:
  # W=20 and k=16. Functions of x ≥ 0 leave the sign half unused, so their tables have T − 1 bits.
  - &fig4
    workload: lookup
    backends: [model]
    variants: [quantized, haar, db2, bior, bior-fused]
    exhibits: [fig4]
    params: {domain: [0, 8], precision_bits: 16}
    points:
      - {function: sqrt}
      - {function: reciprocal, scored: [1, 8], singularities: [{x: 0}]}
      - {function: rsqrt, scored: [1, 8], singularities: [{x: 0}]}
      - {function: log2, scored: [1, 8], singularities: [{x: 0}]}
    sweep: {table_bits: [5, 9, 13]}
    scales:
      standard: {sweep: {table_bits: [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17]}}
  - <<: *fig4
    params: {domain: [-8, 8], precision_bits: 16}
    points: [{function: sigmoid}, {function: erf}, {function: tanh}]
    sweep: {table_bits: [6, 10, 14]}
    scales:
      standard: {sweep: {table_bits: [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18]}}
# Only the running text gives the figure's trends, and no numbers. It finds them clearest at T=10.
claims:
  - exhibit: fig4
    rule: {within: 0.25, reason: 'The paper gives the factor as the word "twice"'}
    metric: mae
    of: quantized
    over: haar
    items:
      - {id: fig4-sqrt-haar, in_text: true, published: 2,
         statement: "Haar is twice as accurate as quantisation for √x", where: {function: sqrt, table_bits: 9}}
      - {id: fig4-reciprocal-haar, in_text: true, published: 2,
         statement: "Haar is twice as accurate as quantisation for 1/x", where: {function: reciprocal, table_bits: 9}}
      - {id: fig4-rsqrt-haar, in_text: true, published: 2,
         statement: "Haar is twice as accurate as quantisation for 1/√x", where: {function: rsqrt, table_bits: 9}}
      - {id: fig4-log2-haar, in_text: true, published: 2,
         statement: "Haar is twice as accurate as quantisation for log x", where: {function: log2, table_bits: 9}}
      - {id: fig4-sigmoid-haar, in_text: true, published: 2,
         statement: "Haar is twice as accurate as quantisation for σ", where: {function: sigmoid, table_bits: 10}}
      - {id: fig4-erf-haar, in_text: true, published: 2,
         statement: "Haar is twice as accurate as quantisation for erf", where: {function: erf, table_bits: 10}}
      - {id: fig4-tanh-haar, in_text: true, published: 2,
         statement: "Haar is twice as accurate as quantisation for tanh", where: {function: tanh, table_bits: 10}}
  - exhibit: fig4
    rule: {at_least: 10, reason: One order of magnitude is the least that the words can mean}
    metric: mae
    of: haar
    over: bior
    items:
      - {id: fig4-sqrt-bior, in_text: true, published: orders of magnitude,
         statement: "Biorthogonal is far more accurate than Haar for √x", where: {function: sqrt, table_bits: 9}}
      - {id: fig4-reciprocal-bior, in_text: true, published: orders of magnitude,
         statement: "Biorthogonal is far more accurate than Haar for 1/x", where: {function: reciprocal, table_bits: 9}}
      - {id: fig4-rsqrt-bior, in_text: true, published: orders of magnitude,
         statement: "Biorthogonal is far more accurate than Haar for 1/√x", where: {function: rsqrt, table_bits: 9}}
      - {id: fig4-log2-bior, in_text: true, published: orders of magnitude,
         statement: "Biorthogonal is far more accurate than Haar for log x", where: {function: log2, table_bits: 9}}
      - {id: fig4-sigmoid-bior, in_text: true, published: orders of magnitude,
         statement: "Biorthogonal is far more accurate than Haar for σ", where: {function: sigmoid, table_bits: 10}}
      - {id: fig4-erf-bior, in_text: true, published: orders of magnitude,
         statement: "Biorthogonal is far more accurate than Haar for erf", where: {function: erf, table_bits: 10}}
      - {id: fig4-tanh-bior, in_text: true, published: orders of magnitude,
         statement: "Biorthogonal is far more accurate than Haar for tanh", where: {function: tanh, table_bits: 10}}
  - exhibit: fig4
    rule:
      above: 1
      reason: >-
        The paper's factor of about 2 turns on a threshold that it does not name, so only the order is judged. Ours is a
        geometric mean over all functions, at the sizes where both errors are over one step
    items:
      - {id: fig4-db2, in_text: true, published: 2,
         statement: "Past some compression, biorthogonal is more accurate than Db2, over the functions together"}
  - exhibit: fig4
    rule: {at_least: 1, reason: The words mean at least that Db2 has more error than biorthogonal}
    items:
      - {id: fig4-sqrt-db2, in_text: true, published: very poorly,
         statement: "For √x, Db2 does very poorly below T=14",
         not_run: "The paper's filters wrap around at the ends, and ours use symmetric mode. The exhibit gives our ratio, which refutes nothing"}
