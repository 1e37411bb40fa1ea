"""What the figures say, as plain text and tables. Every sentence must hold for any data."""
