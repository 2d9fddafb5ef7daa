format: 1
name: asap7
description: Standard cells of the predictive 7 nm kit ASAP7, at regular threshold and the typical corner
licence: BSD-3-Clause
credit: Lawrence T. Clark, Vinay Vashishtha and Arizona State University
files:
  asap7sc7p5t_AO_RVT_TT_nldm_211120.lib:
    sha256: b1ece108c0a2acd8d01c05cee6daee2834425037b1d9aad625d6f1dd640f1940
    gunzip: true
    sources:
    - url: https://raw.githubusercontent.com/The-OpenROAD-Project/OpenROAD-flow-scripts/8c009b0b663703fc3fe2f474eab918b12fffbaf6/flow/platforms/asap7/lib/NLDM/asap7sc7p5t_AO_RVT_TT_nldm_211120.lib.gz
  asap7sc7p5t_INVBUF_RVT_TT_nldm_220122.lib:
    sha256: a4ceb32e418e1aac8667e28fbd8e9e46baf520180be4db075598a4d7c681a56e
    gunzip: true
    sources:
    - url: https://raw.githubusercontent.com/The-OpenROAD-Project/OpenROAD-flow-scripts/8c009b0b663703fc3fe2f474eab918b12fffbaf6/flow/platforms/asap7/lib/NLDM/asap7sc7p5t_INVBUF_RVT_TT_nldm_220122.lib.gz
  asap7sc7p5t_OA_RVT_TT_nldm_211120.lib:
    sha256: 6529c6c72465cd133dfbfb03952327ab2774bb6aa4be866d78fd7bc6c58c9f6f
    gunzip: true
    sources:
    - url: https://raw.githubusercontent.com/The-OpenROAD-Project/OpenROAD-flow-scripts/8c009b0b663703fc3fe2f474eab918b12fffbaf6/flow/platforms/asap7/lib/NLDM/asap7sc7p5t_OA_RVT_TT_nldm_211120.lib.gz
  asap7sc7p5t_SEQ_RVT_TT_nldm_220123.lib:
    sha256: 57a0b403485b99ebd676942af4673ac086b86c7c75fbdc3e5c0038501dd22ba3
    sources:
    - url: https://raw.githubusercontent.com/The-OpenROAD-Project/OpenROAD-flow-scripts/8c009b0b663703fc3fe2f474eab918b12fffbaf6/flow/platforms/asap7/lib/NLDM/asap7sc7p5t_SEQ_RVT_TT_nldm_220123.lib
  asap7sc7p5t_SIMPLE_RVT_TT_nldm_211120.lib:
    sha256: fa92e6ab1481810602811b1eea54bc016a341f11fb5188d7512c026599adf038
    gunzip: true
    sources:
    - url: https://raw.githubusercontent.com/The-OpenROAD-Project/OpenROAD-flow-scripts/8c009b0b663703fc3fe2f474eab918b12fffbaf6/flow/platforms/asap7/lib/NLDM/asap7sc7p5t_SIMPLE_RVT_TT_nldm_211120.lib.gz
