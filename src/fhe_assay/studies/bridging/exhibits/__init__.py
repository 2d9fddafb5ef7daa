"""The tables and figures of the bridging study."""
