"""`assay test`: the linters, the type checker, the backends' own checks and pytest."""
