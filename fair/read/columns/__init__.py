"""From a table of text, and what each column is, to a Dataset."""
