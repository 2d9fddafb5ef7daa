format: 1
name: genotypes
description: 300 phased samples at 24,990 sites of chromosome 20
licence: Open access
credit: 1000 Genomes Project
files:
  reference.vcf.gz:
    sha256: 20afe8b05faafd482c2f134a1a43aaa8aa839f2f37646b68fe080d015d1f8515
    sources:
    - url: https://raw.githubusercontent.com/odelaneau/shapeit4/30c6d25bcbad3ac310a6948addf9bf7a5d8a7a6f/test/reference.vcf.gz
