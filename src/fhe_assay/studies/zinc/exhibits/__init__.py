"""The exhibits of the Zinc study."""
