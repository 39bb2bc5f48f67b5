"""Pages like this one: ranking, classes, alignment and the speed of a search."""
