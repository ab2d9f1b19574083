"""Training the models of Srivastava (2020), and the transformer that is measured beside them."""
