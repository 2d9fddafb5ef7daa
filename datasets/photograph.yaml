format: 1
name: photograph
description: A greyscale photograph of 512 by 512 pixels
licence: CC0
credit: Lav Varshney
files:
  camera.png:
    sha256: b0793d2adda0fa6ae899c03989482bff9a42d3d5690fc7e3648f2795d730c23a
    sources:
    - pypi: scikit-image
      filename: scikit_image-0.26.0-cp311-cp311-manylinux_2_24_x86_64.manylinux_2_28_x86_64.whl
      archive_sha256: 74aa5518ccea28121f57a95374581d3b979839adc25bb03f289b1bc9b99c58af
      member: skimage/data/camera.png
