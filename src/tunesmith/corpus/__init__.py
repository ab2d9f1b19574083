"""Public song data, read, cleaned and split for training."""
