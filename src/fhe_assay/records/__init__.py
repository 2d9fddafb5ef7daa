"""A run's folder: where its files are, and reading and writing them."""
