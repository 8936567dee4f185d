"""Bundled content as TOML, and migrations as numbered SQL."""
