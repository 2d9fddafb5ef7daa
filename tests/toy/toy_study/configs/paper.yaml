study: toy
title: A toy
experiments:
  - workload: square
    exhibits: [table1]
    backends: [model]
    variants: [slow, fast]
claims:
  - exhibit: table1
    rule: {at_least: 2, reason: the statement gives a bound}
    items:
      - {id: toy-twice, statement: At least twice as fast, published: 2, where: {count: 4}}
