"""The tables and figures of the deflation study."""
