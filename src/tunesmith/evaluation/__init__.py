"""Measuring models against held-out songs."""
