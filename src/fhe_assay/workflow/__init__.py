"""What the Snakefile needs to know, so that its rules hold no logic."""
