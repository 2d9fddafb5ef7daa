format: 1
name: hg38
description: 34,424 integers from the annotation of the human reference genome, one a line
licence: From an MIT-licensed repository
credit: UCSC Genome Browser
files:
  hg38.txt:
    sha256: c2035b3743f83826b3241ca3511074c3ea9bdaa1b2a814c5dfe47f8777139d8c
    sources:
    - url: https://raw.githubusercontent.com/jly02/RacheAAN/ba8815d42d53fd3707eec1eade94de15b4731192/src/hg38
    - url: https://raw.githubusercontent.com/hpdic/hermes/f41819faa0c73fc5317dbf1e9531383197c9ec32/experiments/dataset/hg38
