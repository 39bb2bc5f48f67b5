"""The steps of finding lines by their local orientation: ridges, fragments and spines."""
