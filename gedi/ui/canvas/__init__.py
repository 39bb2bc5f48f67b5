"""The page on screen: the viewport, and one layer for each thing drawn."""
