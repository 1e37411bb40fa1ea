"""A Dataset and a Question give an Analysis: every figure that any screen or report shows."""
