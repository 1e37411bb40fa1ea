"""From a file or a bundled example to a dataset and the receipt that accounts for its rows."""
