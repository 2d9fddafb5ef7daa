"""The tasks of the bridging study."""
