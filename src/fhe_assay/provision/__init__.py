"""Fills the per-user cache: downloads, datasets, toolchains and builds."""
