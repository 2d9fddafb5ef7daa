"""What the Snakemake rules ask, and what they run, so that the rules hold no logic."""
