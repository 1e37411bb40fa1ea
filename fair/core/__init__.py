"""The arithmetic. It knows no screens, files or prose; refusals and notices are codes with values."""
