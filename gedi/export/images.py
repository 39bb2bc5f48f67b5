"""A batch that makes files from each image of a collection."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path

from gedi.errors import GediError
from gedi.export.delivery import checkpoint_of, deliver
from gedi.export.outbox import Outbox, check_folder
from gedi.export.rendering import Job, Rendered
from gedi.export.report import Report
from gedi.locations import PathLike, absolute
from gedi.parallel.runner import Runner
from gedi.storage.names import folded, stem
from gedi.storage.pages import Pair
from gedi.storage.scanning import image_names


class ImageBatch:
    def __init__(self, images: PathLike, out: PathLike) -> None:
        self.source, self.out = absolute(images), absolute(out)
        check_folder(self.out)
        self.folder, self.names = image_names(self.source, [self.out])
        if not self.names:
            raise GediError(f"{images} holds no images.")
        uses = Counter(folded(stem(name)) for name in self.names)
        clash = "Its output would clash with that of another image."
        self._refused = {name: clash for name in self.names if uses[folded(stem(name))] > 1}

    def refuse(self, reasons: Mapping[str, str]) -> None:
        self._refused = {**reasons, **self._refused}

    def run(
        self,
        render: Callable[[Path, str], Rendered],
        report: Report,
        runner: Runner,
        *,
        maker: str,
        settings: object,
        overwrite: bool,
    ) -> None:
        """`render` takes an image and its output's stem. `settings` are all that it depends on."""
        report.failures |= {n: self._refused[n] for n in self.names if n in self._refused}
        stems = {at: stem(name) for at, name in enumerate(self.names) if name not in self._refused}

        def job_of(index: int) -> Job:
            image = self.folder / self.names[index]
            return Job(Pair(image, image), stems[index], "")  # no labels are read

        sources = (self.folder / name for name in self.names)
        outbox = Outbox(self.out, self.source, sources, overwrite, maker)
        with closing(outbox), checkpoint_of(outbox, (self.source, maker, settings)) as checkpoint:
            for index, done in deliver(
                partial(_on_image, render), stems, job_of, outbox, checkpoint, runner
            ):
                if done.failure:
                    report.failures[self.names[index]] = done.failure
                else:
                    report.count(self.names[index], done)
        report.files = outbox.count


def _on_image(render: Callable[[Path, str], Rendered], job: Job) -> Rendered:
    assert job.pair.image
    return render(job.pair.image, job.stem)
