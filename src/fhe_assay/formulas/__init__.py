"""Real functions written as text: their values, their ranges, and fixed-point numbers."""
