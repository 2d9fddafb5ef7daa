"""Single operations on each library, at equal parameters."""
