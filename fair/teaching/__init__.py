"""The demonstrations, the tour and the exercises, free of any screen."""
