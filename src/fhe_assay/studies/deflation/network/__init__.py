"""ResNet-20 on CIFAR-10 (§6.2): its files, its arithmetic in the clear, and its form in slots."""
