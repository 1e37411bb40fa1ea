"""One frozen value for all that the user chose, and its forms as a link and as a file."""
