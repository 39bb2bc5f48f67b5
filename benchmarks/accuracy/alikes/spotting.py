"""Finding signatures, logos and words on pages that have no zones."""

import string
from collections.abc import Iterable, Sequence

import numpy as np
from PIL import Image

from benchmarks.accuracy.alikes.pages import Bench, Rows, average_precision, piece_of
from gedi.assist.alike.hits import Hit, overlaps
from gedi.assist.alike.inks import ink_of
from gedi.assist.alike.library import page_shelves
from gedi.assist.alike.search import Example, search
from gedi.imaging.decode import PageImage
from gedi.model.shapes import Box
from gedi.storage.collection import Collection
from training import splits, truth

Place = tuple[str, Box]  # the name of an image, and a box on it
_SURE = 0.8
_QUERIES, _PLANTED = 80, 40


def unlabelled(bench: Bench) -> Rows:
    """On the pages that the queries' signers have signed."""
    signed = [bench.signatures[at] for at in bench.queries]
    images = sorted({one.image for one in signed})
    collection, spots = bench.unlabelled("letters", images)
    yield "Pages", len(images)
    yield "Spots on a page", len(spots.rows) / len(images)
    precisions = []
    for query in signed[:: len(signed) // _QUERIES]:
        others = (s for s in signed if s.author == query.author and s.document != query.document)
        if wanted := [(one.image.name, one.box) for one in others]:
            hits = search(Example(PageImage(query.image), query.box), collection, [spots])
            elsewhere = (hit for hit in hits if not hit.document.startswith(query.document))
            precisions.append(average_precision(_judged(elsewhere, wanted), len(wanted)))
    yield "Signatures: queries", len(precisions)
    yield "Signatures: mAP", float(np.mean(precisions))
    # The labels do not say whose a logo is, so a hit on any logo has to count as right.
    logos = [(image, box) for image in images for box in truth.boxes(image, "logo")]
    places, sure, answered = [(image.name, box) for image, box in logos], [], []
    for image, box in logos[:: len(logos) // _QUERIES + 1]:
        hits = search(Example(PageImage(image), box), collection, [spots])
        likely = [h for h in hits if h.likeness >= _SURE and h.document[:8] != image.name[:8]]
        sure += (right := _judged(likely, places))
        answered.append(any(right))
    yield "Logos: queries", len(answered)
    yield f"Logos: queries that find another from {_SURE} up", 100 * float(np.mean(answered))
    yield f"Logos: hits from {_SURE} up", len(sure)
    yield "Logos: of those, on a labelled logo", 100 * float(np.mean(sure))


def planted(bench: Bench) -> Rows:
    """A real logo is put at the foot of another real page, at half to twice its size and turned
    by up to 10 degrees."""
    rng, images = np.random.default_rng(0), splits.images(bench.tobacco, bench.part)
    logos = [(image, box) for image in images for box in truth.boxes(image, "logo")]
    bare, found = [image for image in images if not truth.boxes(image, "logo")], []
    (folder := bench.work / "planted").mkdir(exist_ok=True)
    for at in rng.permutation(len(logos))[:_PLANTED]:
        logo = Image.fromarray(piece_of(*logos[at])).convert("L")
        page = ink_of(PageImage(bare[rng.integers(len(bare))])).whole
        size = np.multiply(logo.size, min(2 ** rng.uniform(-1, 1), page.shape[1] / logo.width / 2))
        logo = logo.resize((int(size[0]), int(size[1])), Image.Resampling.BILINEAR)
        logo = logo.rotate(rng.uniform(-10, 10), Image.Resampling.BILINEAR, expand=True)
        sheet = Image.fromarray(np.pad(page, ((0, logo.height + 120), (0, 0)))).convert("L")
        sheet.paste(logo, (100, top := len(page) + 60))
        Image.fromarray(np.asarray(sheet) < 128).save(path := folder / f"{at}.png")
        collection, box = Collection.for_batch(path, None), Box.between(*logo.getbbox() or ())
        shelves = page_shelves(collection, collection.start, 0)
        hits = search(Example(PageImage(logos[at][0]), logos[at][1]), collection, shelves)
        found.append(any(_judged(hits[:1], [(path.name, box.moved(100, top))])))
    yield "Logos planted", len(found)
    yield "The first hit on that page", 100 * float(np.mean(found))


def words(bench: Bench) -> Rows:
    """Printed words of four letters or more, wherever else their text stands on their page."""
    rng = np.random.default_rng(0)
    for name in ("words-modern", "layout-ocrd"):
        precisions = []
        for image in filter(truth.words, splits.images(bench.data / name, bench.part)):
            collection, spots = bench.unlabelled(image.stem, [image])
            told = [(w.text.strip(string.punctuation), w.shape.bounds) for w in truth.words(image)]
            texts = [text for text, _ in told]
            queries = [
                at for at, text in enumerate(texts) if len(text) > 3 and texts.count(text) > 1
            ]
            for text, box in (told[at] for at in rng.permutation(queries)[:15]):
                wanted = [(image.name, b) for other, b in told if other == text and b != box]
                hits = search(Example(PageImage(image), box), collection, [spots])
                precisions.append(average_precision(_judged(hits, wanted), len(wanted)))
        if precisions:
            yield f"{name}: queries", len(precisions)
            yield f"{name}: mAP", float(np.mean(precisions))


def _judged(hits: Iterable[Hit], wanted: Sequence[Place]) -> list[bool]:
    """Right at an intersection over union of 0.5, and each place only once."""
    left, right = list(wanted), []
    for hit in hits:
        shared, smaller, larger = overlaps(hit.box.window, [box.window for _, box in left])
        here = np.array([name == hit.document for name, _ in left], bool)
        matches = np.flatnonzero(here & (3 * shared >= smaller + larger))
        right.append(bool(len(matches)))
        if len(matches):
            del left[matches[0]]
    return right
