"""Running the models of Srivastava (2020), which give each syllable a pitch, a duration and the rest before it."""
