"""COCO's average precision, by hotcoco. It keeps COCO's rules: on area, and 100 results a page."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
import numpy as np

from gedi.eval.cases import Labels
from gedi.eval.overlap import Parts
from gedi.eval.scored_page import ScoredPage, bounds_of
from gedi.eval.side import Side
from gedi.eval.sweep import Floats
from gedi.formats.foreign import coco_masks
from gedi.formats.labels import IMAGE_ID
from gedi.formats.writing import confidence_in
from gedi.imaging.decode import Size
from gedi.model.raster import runs_of
from gedi.model.runs import Runs
from gedi.model.shapes import Pixels
from gedi.model.zone import Key

KEYS = ("ap", "ap50", "ap75", "ap_small", "ap_medium", "ap_large", "ar1", "ar10", "ar100")


class _Stated(msgspec.Struct, gc=False):
    """A COCO file's boxes and areas are what counts, and need not be those of its outlines."""

    bbox: tuple[float, float, float, float] | None = None
    area: float | None = None
    segmentation: msgspec.Raw = msgspec.Raw(b"[]")


class _Excerpt(msgspec.Struct):
    annotations: list[_Stated]


class Records(NamedTuple):
    types: list[str]
    numbers: Floats  # x, y, width, height, area, and whether it is a crowd or else the confidence
    masks: list[Any]


class Detections(NamedTuple):
    image_id: int  # settles ties between equal confidences
    size: Size
    truth: Records
    result: Records


def detections(scored: ScoredPage, truth: Labels, result: Labels, masks: bool) -> Detections:
    size, stated_id = scored.ground.size, truth.page.attributes.get(IMAGE_ID, "")
    return Detections(
        int(stated_id) if stated_id.isdecimal() else 0,
        size,
        _records(scored.truth, truth, size, masks),
        _records(scored.result, result, size, masks),
    )


def average_precision(pages: Sequence[Detections], masks: bool) -> dict[str, Any]:
    """The figures for boxes, and for masks if asked. None stands for COCO's -1."""
    from hotcoco import COCO, COCOeval

    pages = sorted(pages, key=lambda page: page.image_id)
    names = sorted({name for page in pages for side in page[2:] for name in side.types})
    numbers = {name: number for number, name in enumerate(names, 1)}

    def columns(sides: list[Records]) -> tuple[Any, Any, Floats, list[Any] | None]:
        images = np.repeat(np.arange(1, len(sides) + 1), [len(side.types) for side in sides])
        types = np.array([numbers[name] for side in sides for name in side.types], np.int64)
        drawn = [mask for side in sides for mask in side.masks] if masks else None
        return images, types, np.concatenate([side.numbers for side in sides]), drawn

    images, types, values, drawn = columns([page.truth for page in pages])
    truth = COCO.from_arrays(
        [{"id": n, "width": p.size[0], "height": p.size[1]} for n, p in enumerate(pages, 1)],
        [{"id": number, "name": name} for name, number in numbers.items()],
        *(images, types, values[:, :4].copy()),
        area=values[:, 4].copy(),
        iscrowd=values[:, 5].astype(np.int64),
        segmentation=drawn,
    )
    images, types, values, drawn = columns([page.result for page in pages])
    results = truth.load_res(
        np.column_stack([images, values[:, :4], values[:, 5], types]), segmentation=drawn
    )
    results.update_anns(ids=np.arange(1, len(values) + 1), area=values[:, 4].copy())
    found = {}
    for title, kind in [("boxes", "bbox"), ("masks", "segm")][: 1 + masks]:
        evaluation = COCOeval(truth, results, kind)
        evaluation.evaluate()
        evaluation.accumulate()
        evaluation.summary_lines()  # which fills in the figures without printing them
        known = [float(value) if value >= 0 else None for value in evaluation.stats]
        by_type = evaluation.get_results(per_class=True)
        found[title] = dict(zip(KEYS, known, strict=False)) | {
            "by_type": {n: by_type[f"AP/{n}"] for n in names if by_type.get(f"AP/{n}", -1) >= 0}
        }
    return found


def _records(side: Side, labels: Labels, size: Size, masks: bool) -> Records:
    crowds = {
        k: z for k, z in side.uncared.items() if side.wanted.is_truth and "iscrowd" in z.attributes
    }
    keys = sorted([*side.parts, *crowds])
    stated, rows, drawn = _stated(side, labels), list[tuple[float, ...]](), []
    for key in keys:
        parts, own = side.parts.get(key) or [side.zones[key].shape], stated.get(key) or _Stated()
        box = own.bbox or bounds_of(parts)
        if side.wanted.is_truth:
            area = sum(part.area for part in parts) if own.area is None else own.area
            rows.append((*box, area, key in crowds))
        else:
            confidence = confidence_in(side.zones[key].attributes)
            area = parts[0].area if key in stated and not own.bbox else box[2] * box[3]
            rows.append((*box, area, 1 if confidence is None else confidence))
        if masks:
            drawn.append(msgspec.json.decode(own.segmentation) or _mask(parts, size))
    types = [side.types.get(key) or side.type_of(key) for key in keys]
    return Records(types, np.array(rows, float).reshape(-1, 6), drawn)


def _stated(side: Side, labels: Labels) -> dict[Key, _Stated]:
    """By key, if the zones are still the file's annotations, one for one."""
    zones = labels.page.zones
    if not (labels.coco and zones and side.zones[0] is zones[0]) or side.is_nested:
        return {}
    try:
        listed = msgspec.json.decode(labels.coco, type=_Excerpt).annotations
    except msgspec.DecodeError:
        return {}
    return dict(enumerate(listed)) if len(listed) == len(zones) else {}


def _mask(parts: Parts, size: Size) -> Any:
    if not any(isinstance(part, Pixels) for part in parts):
        return [part.outline.ravel().tolist() for part in parts]
    runs = Runs(np.concatenate([runs_of(part, (0, 0, *size)).array for part in parts]))
    return coco_masks.encode(runs, size, packed=True)
