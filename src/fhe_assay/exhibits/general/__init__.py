"""The exhibits of a user's own study."""
