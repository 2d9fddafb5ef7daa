study: ripple
facts:
  # By the scheme of a table, or `polynomial`.
  methods:
    tfhe: {client: encrypts the digits, computed: "yes"}
    bfv: {client: "encrypts each index bit apart, and shifts the result of bior", computed: "no"}
    ckks: {client: "encrypts the index alone, and joins the limbs of the result", computed: "no"}
    polynomial: {client: "encrypts the number, scaled to [−1, 1], and multiplies the result by a public constant", computed: "yes, with levels to spare"}
experiments:
  # The cases of libraries.yaml give the other points of σ.
  - &tables
    workload: lookup
    backends: [tfhe-rs]
    variants: [haar-tuned, bior-fused]
    exhibits: [frontier]
    points: [{<<: &root {function: sqrt, domain: [0, 16]}, table_bits: 18}]
    rounds: 1
    scales:
      standard:
        variants: [haar, bior-slope, haar-tuned, bior-fused]
        points:
          - {<<: &sigmoid {function: sigmoid, domain: [-8, 8]}, table_bits: 18}
          - {<<: *root, table_bits: 10}
          - {<<: *root, table_bits: 16}
          - {<<: *root, table_bits: 20}
        rounds: 3
  - <<: *tables
    backends: [seal]
    variants: [haar]
    points: [{<<: *root, values: 4096}]
    sweep: {table_bits: [6]}
    scales:
      standard: {variants: [haar, bior], sweep: {table_bits: [6, 10]}, rounds: 3}
  - <<: *tables
    backends: [lattigo]
    variants: [polynomial]
    params: {values: 4096}
    points:
      - {<<: *sigmoid, degree: 7}
      - {<<: *sigmoid, degree: 47}
      - {<<: *root, degree: 15}
      - {<<: *root, degree: 255}
    scales:
      standard:
        points:
          - {<<: *sigmoid, degree: 7}
          - {<<: *sigmoid, degree: 15}
          - {<<: *sigmoid, degree: 47}
          - {<<: *root, degree: 15}
          - {<<: *root, degree: 63}
          - {<<: *root, degree: 255}
          - {<<: *root, degree: 1023}
        rounds: 6
