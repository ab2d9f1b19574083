"""Songs as files."""
