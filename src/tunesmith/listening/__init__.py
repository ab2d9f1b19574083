"""Blind listening tests, as the two papers ran them."""
