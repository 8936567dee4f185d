"""Dice notation, rolling, and the sources of faces."""
