"""Training DMG, its baselines and its ablations."""
