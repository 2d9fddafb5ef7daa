format: 1
name: mnist
description: 70,000 images of handwritten digits
licence: CC BY-SA 3.0
credit: Yann LeCun and Corinna Cortes
files:
  train-images-idx3-ubyte:
    sha256: ba891046e6505d7aadcbbe25680a0738ad16aec93bde7f9b65e87a2fc25776db
    gunzip: true
    sources:
    - url: https://storage.googleapis.com/cvdf-datasets/mnist/train-images-idx3-ubyte.gz
  train-labels-idx1-ubyte:
    sha256: 65a50cbbf4e906d70832878ad85ccda5333a97f0f4c3dd2ef09a8a9eef7101c5
    gunzip: true
    sources:
    - url: https://storage.googleapis.com/cvdf-datasets/mnist/train-labels-idx1-ubyte.gz
  t10k-images-idx3-ubyte:
    sha256: 0fa7898d509279e482958e8ce81c8e77db3f2f8254e26661ceb7762c4d494ce7
    gunzip: true
    sources:
    - url: https://storage.googleapis.com/cvdf-datasets/mnist/t10k-images-idx3-ubyte.gz
  t10k-labels-idx1-ubyte:
    sha256: ff7bcfd416de33731a308c3f266cc351222c34898ecbeaf847f06e48f7ec33f2
    gunzip: true
    sources:
    - url: https://storage.googleapis.com/cvdf-datasets/mnist/t10k-labels-idx1-ubyte.gz
