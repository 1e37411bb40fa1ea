"""All that a viewer chose, and its forms as a link and as a file."""
