module fhe-assay/kit/assay

go 1.24
