"""Tells clutter from logos, headlines and pictures. A strength of 1 is as likely right as not."""

import cv2
import numpy as np

from gedi.assist.boxes import gaps
from gedi.assist.cleaning.clutter.bodies import Bodies, bodies_of, within
from gedi.imaging.scan import Scan

_MOST_BODIES = 200
_SURE = 3.0


def strengths(scan: Scan) -> list[tuple[int, float]]:
    """The number and the strength of each body, the strongest first."""
    bodies = scan.once(bodies_of)
    areas, found = bodies.marks.areas, []
    numbers = np.argsort(-areas)[:_MOST_BODIES]
    numbers = numbers[areas[numbers] > bodies.letter**2 / 2]
    depths, edges = np.array([_depth(bodies, n) for n in numbers]), bodies.marks.edges[numbers]
    for number, depth, own in zip(numbers.tolist(), depths, edges, strict=True):
        # The letters of a headline stand close together, and are equally bold.
        apart = gaps(edges, own).max(axis=1)
        alike = (apart < min(3 * depth, bodies.side / 50)) & (np.abs(np.log(depths / depth)) < 0.5)
        strength = _as_border(bodies, number, depth)
        if strength < _SURE:
            strength = max(strength, min(_as_blob(bodies, number, depth), 2.5 / alike.sum()))
        found.append((number, min(strength, _SURE)))
    return sorted(found, key=lambda body: -body[1])


def _depth(bodies: Bodies, number: int) -> float:
    window = bodies.window(number, 0)
    return float(within(bodies.depths, window)[bodies.mask(number, window)].max())


def _as_border(bodies: Bodies, number: int, depth: float) -> float:
    """It touches the page's edge and is large, or it runs far along that edge."""
    size, (first, last) = np.array(bodies.ink.shape[::-1]), bodies.marks.edges[number].reshape(2, 2)
    touches = min(*first, *(size - last)) < 0.004 * bodies.side
    large = max(max(last - first) / bodies.side / 0.03, 2 * depth / bodies.letter)
    outer = 0.08 * bodies.side / np.minimum(last, size - first)
    along = np.minimum(outer, ((last - first) / size)[::-1] / 0.3).max()
    return float(max(touches * large, along)) if bodies.is_whole else 0


def _as_blob(bodies: Bodies, number: int, depth: float) -> float:
    """It is thick, plain, whole and evenly dark, with only paper or strokes around it."""
    window, side = bodies.window(number, max(bodies.letter, depth / 2)), bodies.side
    body, area = bodies.mask(number, window), int(bodies.marks.areas[number])
    outlines, _ = cv2.findContours(body.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    length = max(cv2.minAreaRect(np.concatenate(outlines))[1])
    as_streak = min(length / side / 0.15, depth / max(0.45 * bodies.letter, side / 400))
    thick = max(depth / max(0.65 * bodies.letter, side / 250), as_streak)
    # Area over outline is half the depth for a disc, and far less for a drawing.
    outline = sum(cv2.arcLength(line, True) for line in outlines)
    plain = (area / max(1, outline * min(depth, side / 70)) / 0.33) ** 2
    *holes, filled = sorted(cv2.contourArea(line) for line in outlines)
    whole = 0.04 * filled / (sum(hole for hole in holes if hole < (side / 20) ** 2) + 1)
    ink, others = (
        np.count_nonzero(within(layer, window)[~body]) / max(1, body.size - area) + 0.001
        for layer in (bodies.ink, bodies.marks.labels)
    )
    tests = [thick, plain, whole, 0.45 / ink, 0.03 * max(1, thick / 2) ** 2 / others]
    if bodies.shades is not None:
        inner = body & (within(bodies.depths, window) > depth / 4)
        shades = cv2.blur(within(bodies.shades, window), (7, 7))[inner]
        dark, pale = np.quantile(shades, [0.1, 0.9]) + 1
        tests += [22 / (pale - dark + 1), 90 / dark]
    return float(min(tests))
