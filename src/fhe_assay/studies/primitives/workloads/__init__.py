"""The workloads of the study of primitives."""
