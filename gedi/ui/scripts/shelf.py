"""The scripts to choose from, and the file of the one in the editor, which saves itself."""

import re
from itertools import count
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QComboBox

from gedi.errors import GediError, ReadError, SaveError
from gedi.scripting import library
from gedi.storage import disk
from gedi.ui.scripts.code_editor import ScriptEditor
from gedi.ui.settings import Settings
from gedi.ui.widgets import tip

_TEMPLATES = {
    ".py": """def edit(doc):
    for zone in doc.find("width < 5 and height < 5"):
        zone.delete()
""",
    library.PROGRAM_SUFFIX: """# [%img] is the page's image, and [%xml] a copy of its labels.
NAME={}
COMMAND=tesseract [%img] - hocr
""",
}
_FIRST = "my-script"


class Shelf(QComboBox):
    """A script goes by its name, or if it has none by its path."""

    chosen = Signal()
    copied = Signal(str, str)  # the names of an example and its copy
    failed = Signal(str)

    def __init__(self, editor: ScriptEditor, settings: Settings) -> None:
        super().__init__(maxVisibleItems=30, minimumContentsLength=16)
        self.setAccessibleName("Script")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.name, self.path = "", Path()
        self._editor, self._settings = editor, settings
        self._stored: bytes | None = None  # the file, as the editor last knew it
        self._pause = QTimer(self, singleShot=True, interval=500)
        self._pause.timeout.connect(self.save)
        editor.modificationChanged.connect(lambda modified: modified and self._pause.start())
        editor.focused.connect(self.follow_disk)
        self.activated.connect(lambda: self.open(self.currentData()))
        if not self.open(settings.get("script", _FIRST), quietly=True):
            self.open(_FIRST)

    def showPopup(self) -> None:
        self._list()
        super().showPopup()

    def open(self, name: str, quietly: bool = False) -> bool:
        try:
            if not self.save():
                return False
            fresh = name == _FIRST and name not in library.named()  # written once it is edited
            path = library.own_folder() / f"{name}.py" if fresh else library.locate(name)
            self._load(path, _TEMPLATES[".py"] if fresh else library.text_in(path))
            self._become(name, path)
        except ReadError as error:
            self.failed.emit("" if quietly else str(error))
            return False
        finally:
            self._list()
        return True

    def add_file(self, path: Path) -> None:
        if self.open(str(path)):
            others = (name for name in self._settings.get("script_files", []) if name != str(path))
            self._settings.set("script_files", [str(path), *others][:30])
            self._list()

    def add_new(self, title: str, suffix: str) -> None:
        """Raises GediError."""
        stem = re.sub(r"[^\w-]+", "-", title.removesuffix(suffix)).strip("-_")
        path = library.own_folder() / f"{stem}{suffix}"
        if not stem or path.exists():
            raise GediError(f"{path.name} exists already." if stem else "A script needs a name.")
        _write(path, _TEMPLATES[suffix].replace("{}", title))
        self.open(stem if suffix == ".py" else str(path))

    def save(self, even_if_unedited: bool = False) -> bool:
        """An edit to an example goes to a copy of one's own."""
        document = self._editor.document()
        if not (document.isModified() or even_if_unedited):
            return True
        name, path, stored = self.name, self.path, self._stored
        if name in library.named() and path.parent != library.own_folder():
            copies = (f"my-{name}" + f"-{n}" * (n > 1) for n in count(1))
            name = next(copy for copy in copies if copy not in library.named())
            path, stored = library.own_folder() / f"{name}.py", None
        try:
            if (theirs := disk.read_file(path)) not in (stored, None):
                backup = disk.back_up(path, theirs or b"", "theirs")
                self.failed.emit(f"{path.name} had changed on disk. That version is in {backup}.")
            self._stored = _write(path, self._editor.source)
        except GediError as error:
            self.failed.emit(str(error))
            return False
        document.setModified(False)
        if name != self.name:
            self.copied.emit(self.name, name)
            self._become(name, path)
            self._list()
        return True

    def follow_disk(self) -> None:
        """People edit scripts in other programs too."""
        try:
            changed = disk.read_file(self.path) not in (self._stored, None)
            if changed and not self._editor.document().isModified():
                self._load(self.path, library.text_in(self.path))
        except ReadError as error:
            self.failed.emit(str(error))

    def _load(self, path: Path, text: str) -> None:
        self._stored = disk.read_file(path)
        self._editor.highlighter.is_python = path.suffix != library.PROGRAM_SUFFIX
        self._editor.setPlainText(text)
        self._editor.document().setModified(False)

    def _become(self, name: str, path: Path) -> None:
        self.name, self.path = name, path
        self._settings.set("script", name)
        self.setToolTip(tip(str(path)))
        self.chosen.emit()

    def _list(self) -> None:
        own = library.own() or {_FIRST: self.path}
        files = [Path(name) for name in self._settings.get("script_files", [])]
        groups = {
            "Mine": own,
            "Files": {str(path): path for path in files if path.is_file()},
            "Programs": {str(path): path for path in library.programs().values()},
            "From plug-ins": library.of_plugins(),
            "Examples": library.examples(),
        }
        self.clear()
        model, listed = self.model(), set[str]()
        assert isinstance(model, QStandardItemModel)
        for heading, scripts in groups.items():
            if scripts.keys() - listed:
                self.addItem(heading)
                model.item(self.count() - 1).setEnabled(False)
            for name, path in scripts.items():
                if name not in listed:
                    self.addItem(f"  {library.title_of(name, path)}", name)
                    purpose = tip(library.purpose(path))
                    self.setItemData(self.count() - 1, purpose, Qt.ItemDataRole.ToolTipRole)
            listed.update(scripts)
        if self.name not in listed:
            self.insertItem(0, f"  {self.path.stem}", self.name)
        self.setCurrentIndex(self.findData(self.name))


def _write(path: Path, text: str) -> bytes:
    try:
        library.own_folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError.of(path.name, error) from error
    disk.write_file(path, data := text.encode(errors="replace"))
    return data
