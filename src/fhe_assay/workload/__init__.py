"""What a study implements, and how studies are found. Users see it as `fhe_assay.api`."""
