"""What leaves the product: the findings note, JSON, CSV, plain text and chart images."""
