"""A throwaway study, which reaches the harness as an installed package does."""
