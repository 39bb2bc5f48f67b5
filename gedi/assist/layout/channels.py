"""What the networks take and give. Training and detection both go by this."""

PAGE_CELL, INK_CELL = 4, 2  # a network takes each square of so many pixels as one, with channels
MULTIPLE = 64  # of the sides of a picture
LINE_HEIGHT = 13  # pixels: the size of writing that the page network is made for

# Fine maps, at half the size of the picture. All but the offset are logits.
BAND = 0  # the middle third of a line
INSIDE = 1  # of a line's outline
OFFSET = slice(2, 4)  # from there to the middle of that line, as x and y in line heights
ZONE = 4  # the inside of a zone, less a rim, so that two zones never touch
SPACE = 5  # between two words
BY_HAND = 6  # whether the ink there is handwriting, also where it crosses print
FINE = 7

# Coarse maps, at an eighth of the size.
HEIGHT = 0  # the logarithm of a line's height over LINE_HEIGHT
DOWN = slice(1, 3)  # where the feet of its letters point
LEFTWARDS, HANDWRITTEN = 3, 4  # of a line
FIGURE = 5
COARSE = 6

# The network of things sees a whole page in so many pixels, and has a cell for each step.
THINGS_AREA, THINGS_STEP = 180_000, 4
THINGS = ("figure", "table", "signature", "logo", "stamp")  # a logit each, for being inside one
SIDES = slice(5, 9)  # from there to its left, top, right and bottom: the arcsinh of so many units
SIDES_UNIT = 12  # pixels
