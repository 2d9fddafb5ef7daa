format: 1
name: resnet20
description: Weights of a ResNet-20 that was trained on CIFAR-10, as a PyTorch checkpoint
licence: BSD-2-Clause
credit: Yerlan Idelbayev
files:
  resnet20-12fca82f.th:
    sha256: 12fca82f0bebc4135bf1f32f6e3710e61d5108578464b84fd6d7f5c1b04036c8
    sources:
    - url: https://raw.githubusercontent.com/akamaster/pytorch_resnet_cifar10/d5489e8995e81e91ce6b1d69dcc98ad579b0b153/pretrained_models/resnet20-12fca82f.th
