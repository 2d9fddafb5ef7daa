"""The workloads of the Zinc study."""
