"""The report of a run: its pages, and the files that a paper takes in."""
