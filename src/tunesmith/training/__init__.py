"""Fitting the networks and exporting them."""
