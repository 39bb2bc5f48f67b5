"""What is played in an editor's own process. Each scenario is a function of a `Driver`."""
