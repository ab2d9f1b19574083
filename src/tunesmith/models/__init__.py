"""The networks, defined once in PyTorch."""
