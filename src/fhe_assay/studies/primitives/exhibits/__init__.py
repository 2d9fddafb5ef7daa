"""The exhibits of the study of primitives."""
