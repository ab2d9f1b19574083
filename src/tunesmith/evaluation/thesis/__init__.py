"""The benchmark of Srivastava (2020) on the Yu–Canales songs."""
