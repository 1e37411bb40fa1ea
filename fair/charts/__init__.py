"""Charts, as data-free Altair specs built once and small tables of what to draw."""
