"""Fits a shape to the ink of each zone and saves the ground truth through the scripting API."""

import math
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

import gedi
from gedi.model.runs import Runs
from gedi.model.shapes import Box, OrientedBox, Pixels, Polygon

from .ink import Ink
from .noise import Array
from .sheet import Sheet, Zone

VISIBLE = 0.25  # the least coverage that counts as ink
CLEARANCE = 3  # between the ink and an outline
LINE_GAP = 60  # a flowed outline bridges gaps up to this height


def write_truth(image: Path, sheets: Sequence[Sheet]) -> None:
    image.with_suffix(".xml").unlink(missing_ok=True)
    document = gedi.open(image)
    for page, sheet in zip(document.pages, sheets, strict=True):
        added = {}
        for zone in sheet.zones:
            added[zone] = page.add(zone.kind, shape_of(zone), attributes_of(zone))
            for child in zone.children:
                page.add(child.kind, shape_of(child), attributes_of(child), parent=added[zone])
        if sheet.reading_order:
            page.order([added[zone] for zone in sheet.reading_order])
    document.save(user="sample")


def attributes_of(zone: Zone) -> dict[str, str]:
    return {"contents": " ".join(zone.contents.split())} if zone.contents else {}


def shape_of(zone: Zone) -> Box | OrientedBox | Polygon | Pixels:
    match zone.outline:
        case "pixels":
            return Pixels(Runs.from_mask(zone.ink.coverage > VISIBLE, zone.ink.x, zone.ink.y))
        case "box":
            return Box(*cv2.boundingRect(surroundings(zone.ink)))
        case "oriented":
            return oriented_box(surroundings(zone.ink))
        case "hull":
            return polygon(cv2.convexHull(surroundings(zone.ink)))
        case "flowed":
            return polygon(flowed_outline(zone.ink))


def surroundings(ink: Ink) -> Array:
    """The (x, y) of every pixel within the clearance of the ink."""
    ink = ink.padded(CLEARANCE)
    reach = np.ones((2 * CLEARANCE + 1,) * 2, np.uint8)
    near = cv2.dilate((ink.coverage > VISIBLE).astype(np.uint8), reach)
    return (np.argwhere(near)[:, ::-1] + (ink.x, ink.y)).astype(np.int32)


def oriented_box(points: Array) -> OrientedBox:
    degrees = round((45 - cv2.minAreaRect(points)[2]) % 90 - 45, 1)  # the tilt nearest upright
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    axes = np.array([(cos, -sin), (sin, cos)])
    upright = points @ axes.T
    x, y = upright.min(axis=0) @ axes
    width, height = np.ptp(upright, axis=0)
    return OrientedBox(round(x), round(y), math.ceil(width), math.ceil(height), degrees)


def flowed_outline(ink: Ink) -> Array:
    """The edge of a paragraph, once the gaps between its words and lines are filled."""
    ink = ink.padded(2 * LINE_GAP)
    mask = (ink.coverage > VISIBLE).astype(np.uint8)
    solid: Array = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((LINE_GAP + 1, 1), np.uint8))
    solid = np.maximum.accumulate(solid, 1) & np.maximum.accumulate(solid[:, ::-1], 1)[:, ::-1]
    # Twice the clearance, because simplifying the outline cuts corners by up to that much.
    solid = cv2.dilate(solid.astype(np.uint8), np.ones((4 * CLEARANCE + 1,) * 2, np.uint8))
    contours, _ = cv2.findContours(
        solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(ink.x, ink.y)
    )
    return max(contours, key=cv2.contourArea)


def polygon(contour: Array) -> Polygon:
    corners = cv2.approxPolyDP(contour, CLEARANCE, closed=True).reshape(-1, 2)
    return Polygon([(int(x), int(y)) for x, y in corners])
