"""From a file, a frame or an example to a Dataset."""
