"""Turn English, Mandarin or Cantonese lyrics into songs."""
