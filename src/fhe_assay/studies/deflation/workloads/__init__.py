"""The tasks of the deflation study."""
