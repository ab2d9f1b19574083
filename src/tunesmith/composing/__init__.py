"""Setting words to music."""
