"""Runs an enhancer on a collection of images."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from gedi.assist.enhancers import enhancer
from gedi.errors import counted
from gedi.export.images import ImageBatch
from gedi.export.rendering import Rendered
from gedi.export.report import Report
from gedi.imaging.decode import PageImage, Picture, probe, resolution
from gedi.imaging.scan import Scan
from gedi.locations import PathLike
from gedi.parallel.runner import Progress, Runner, quiet
from gedi.storage.names import page_stem


class Enhancement(Report):
    def _headline(self) -> str:
        return f"Enhanced {counted(self.pages, 'page')}."

    def _loss_lines(self) -> list[str]:
        return []


def enhance(
    name: str,
    images: PathLike,
    out: PathLike,
    *,
    method: str = "",
    overwrite: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
    **parameters: Any,
) -> Enhancement:
    """Write each page, enhanced, to `out`/<stem>.png. The method's parameters are keywords."""
    runner, report = Runner(jobs, scheduler, progress), Enhancement("PNG")
    render = partial(_render, enhancer(name, method, parameters))
    ImageBatch(images, out).run(
        render,
        report,
        runner,
        maker=f"enhance {name}",
        settings=(method, parameters),
        overwrite=overwrite,
    )
    return report


def _render(change: Callable[[Scan], Picture], image: Path, stem: str) -> Rendered:
    done = Rendered(pages=len(probe(image)))
    for number in range(1, done.pages + 1):
        page = PageImage(image, number)
        name = page_stem(stem, number) if done.pages > 1 else stem
        done.files[f"{name}.png"] = _png(change(Scan(page)), page)
    return done


def _png(picture: Picture, source: PageImage) -> bytes:
    """With the source's resolution, whose two numbers a quarter turn swaps."""
    image, dpi = Image.fromarray(picture), resolution(source)
    if dpi and (image.width - image.height) * (source.size[0] - source.size[1]) < 0:
        dpi = dpi[::-1]
    image.save(file := io.BytesIO(), "PNG", dpi=dpi, compress_level=2)
    return file.getvalue()
