"""The viewer's state, and the widgets that pages share."""
