"""Reading lyrics as people write them."""
