"""What can become of a zone, and the colours that show it."""

MATCHED, DETECTED, FALSE, MISSED, IGNORED, UNSCORED = range(6)
NAMES = ("MATCHED", "DETECTED", "FALSE", "MISSED", "IGNORED")
MEANINGS = (
    "paired, with the same type",
    "paired, but with another type",
    "a result with no truth zone",
    "a truth zone with no result",
    "in what is marked as don't care",
)
# They differ in lightness as well as in hue, and so stay apart for every kind of colour blindness.
COLOURS = ("#3dab8e", "#f2b705", "#c4360c", "#2438c9", "#b4b4b4")

INKS = ("Truth only", "Result only", "Shared")
INK_COLOURS = ("#3d5bff", "#f04a14", "#1f6e5a")
