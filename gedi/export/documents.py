"""Which of a collection's documents are converted, and what their output is called."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from gedi.errors import GediError
from gedi.export.report import Report
from gedi.formats import table
from gedi.storage.collection import Collection
from gedi.storage.label_files import NAME_FILES
from gedi.storage.names import OWN_SUFFIX, base, folded, folder, label_stem, stem

NO_LABELS = "as not label files that GEDI reads"
_PASSED_OVER = "since their images have other labels"


class Documents:
    """They go by their numbers in the collection. What is left out goes into the report."""

    def __init__(
        self, collection: Collection, report: Report, to: table.Format, one_set: bool
    ) -> None:
        """`one_set`: they go into one file or one split, where no image may be twice."""
        self.collection, self._report = collection, report
        labels = {index: collection.label_of(index) for index in collection.chosen}
        self.labels = {index: label for index, label in labels.items() if label}
        if not self.labels:
            raise GediError(f"{collection.path} has no labels that GEDI reads.")
        report.unlabelled = len(labels) - len(self.labels)
        if one_set:
            self._keep_one_for_each_image()
        self._note_unused_files()
        self.stems = {index: self._stem(index, to) for index in self.labels}
        self._refuse_clashes()

    def file_of(self, index: int) -> str:
        entry = self.collection.files.entries.get(self.labels[index])
        return entry.file if entry else self.labels[index]

    def name_of(self, index: int) -> str:
        entry = self.collection.files.entries.get(self.labels[index])
        return f"{entry.file}, image {entry.image}" if entry else self.labels[index]

    def lists_its_classes(self, index: int) -> bool:
        files, label = self.collection.files, self.labels[index]
        return label in files.entries and not (files.root / label).exists()

    def sources(self) -> Iterator[Path]:
        collection, root = self.collection, self.collection.xml_dir
        yield from (collection.folder / name for name in collection.images)
        for name in collection.labels:
            yield from (root / name, root / collection.files.own_file(name))
            if name.endswith(OWN_SUFFIX):  # and what it was first read from
                yield from (root / f"{label_stem(name)}.{ending}" for ending in table.SUFFIXES)
        yield from collection.files.names_files_met

    def _stem(self, index: int, to: table.Format) -> str:
        """The source's, or the image's where nothing else would pair the two."""
        label, image = self.labels[index], self.collection.image_name(index)
        by_image, entry = not to.names_image, label in self.collection.files.entries
        if image and (label.startswith("../") or (by_image and entry)):
            return stem(image)
        if image and by_image:
            return posixpath.join(folder(label), base(stem(image)))
        return label_stem(label)

    def _keep_one_for_each_image(self) -> None:
        by_image, files = defaultdict(list), self.collection.files

        def rank(index: int) -> tuple[bool, int]:
            """Edited labels first, and then as the table of formats has them."""
            label = self.labels[index]
            format = files.format_of(label) or table.GEDI
            return not (files.root / files.own_file(label)).exists(), table.READABLE.index(
                format.name
            )

        for index in self.labels:
            by_image[self.collection.image_name(index) or index].append(index)
        for indexes in (indexes for indexes in by_image.values() if len(indexes) > 1):
            indexes.sort(key=rank)
            for index in indexes[1:]:
                self._report.skipped[self.name_of(index)] = _PASSED_OVER
                del self.labels[index]

    def _refuse_clashes(self) -> None:
        users = defaultdict(list)
        for index, name in self.stems.items():
            users[folded(name)].append(index)
        for indexes in (indexes for indexes in users.values() if len(indexes) > 1):
            for index in indexes:
                other = self.name_of(indexes[index == indexes[0]])
                self._report.failures[self.name_of(index)] = (
                    f"Its output would clash with that of {other}."
                )
                del self.stems[index]

    def _note_unused_files(self) -> None:
        collection, files, report = self.collection, self.collection.files, self._report
        report.failures |= collection.unreadable
        for index in self.labels:
            report.skipped |= dict.fromkeys(collection.passed_over(index), _PASSED_OVER)
        for name in collection.labels if collection.path.is_dir() else ():
            if files.is_known_stranger(name) and not (
                NAME_FILES.fullmatch(base(name)) or name.startswith("../")
            ):
                report.skipped[name] = NO_LABELS
        for file in sorted(set(map(self.file_of, self.labels)) & files.indexes.keys()):
            report.note(file, files.indexes[file].notes)
