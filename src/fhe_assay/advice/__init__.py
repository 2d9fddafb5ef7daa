"""Answers "which technique?" from the studies' models and from recorded unit costs."""
