"""The songcraft benchmark: whole songs on held-out lyrics, beside human ones."""
