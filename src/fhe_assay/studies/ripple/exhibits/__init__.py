"""One exhibit a file."""
