format: 1
name: cifar10
description: The first 100 test images of CIFAR-10, one a row with the label first
licence: Terms not established; fetched, never redistributed
credit: Alex Krizhevsky, Vinod Nair and Geoffrey Hinton
files:
  cifar10_test.csv:
    sha256: 4cef6cdf54a6b78c7cae5ac7d20dc1d6eda1c9d8a04c6b08b5ecba6029a6f043
    sources:
    - url: https://raw.githubusercontent.com/eth-sri/eran/8771d3158b2c64a360d5bdfd4433490863257dd6/data/cifar10_test.csv
