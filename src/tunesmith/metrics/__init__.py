"""Measures of melodies, each a pure function."""
