"""For those who add a backend: a scaffold to start from, and the conformance suite."""
