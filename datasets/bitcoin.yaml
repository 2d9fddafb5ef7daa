format: 1
name: bitcoin
description: 1,086 Bitcoin trade volumes, one a line
licence: Terms not established; fetched, never redistributed
credit: Blockchain.com
files:
  bitcoin.txt:
    sha256: 2efed4cd2b625ad202156b58da225412cc888a33b8b6d12e9fbbae9291f85fef
    sources:
    - url: https://raw.githubusercontent.com/jly02/RacheAAN/ba8815d42d53fd3707eec1eade94de15b4731192/src/bitcoin
    - url: https://raw.githubusercontent.com/hpdic/hermes/f41819faa0c73fc5317dbf1e9531383197c9ec32/experiments/dataset/bitcoin
