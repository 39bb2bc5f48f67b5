"""The problems of the open page. They are looked for in a thread, after each pause in editing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from gedi.errors import counted
from gedi.model.change import Change
from gedi.review.inspection import Inspection, Problem
from gedi.review.problems import fix_all, problems_of
from gedi.ui.canvas.canvas import Canvas
from gedi.ui.long_edits import edit_in_steps
from gedi.ui.review.problem_list import ProblemList
from gedi.ui.session import Session
from gedi.ui.widgets import button, check_box, closing_cross, column_of, plain_label, row_of
from gedi.ui.worker import Worker

_PAUSE_MS = 120


class ProblemsPanel(QWidget):
    def __init__(self, session: Session, canvas: Canvas) -> None:
        super().__init__()
        self._session, self._canvas, self._worker = session, canvas, Worker(self)
        self._found: list[Problem] = []
        self._checked: object = None  # the state of the page that they were found in
        self._waiting: list[Callable[[], object]] = []  # for the check of the page as it is now
        self.list = ProblemList(session, canvas)
        self.title = plain_label()
        self.hints = check_box("Hints", True)
        self.hints.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.fix_all = button("Fix All Faults", lambda: self._when_checked(self._fix_all))
        cross = closing_cross(self, "Close the problems")
        column_of(
            self, row_of(self.title, self.hints, self.fix_all, cross, stretch=self.title), self.list
        )
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._check)
        self.list.chosen.connect(self.go_to)
        self.list.fix_wanted.connect(lambda row: self.fix(self.list.problems[row]))
        self.hints.toggled.connect(self._list)
        session.page_changed.connect(self._start_afresh)
        for signal in (session.edited, session.types.changed, session.options.changed):
            signal.connect(lambda *_: self._pause.start())
        session.mode_changed.connect(self._list)

    @property
    def busy(self) -> bool:
        return self._checked != self._state

    def step(self, step: int) -> None:
        def go() -> None:
            if count := self.list.count:
                last = self.list.current
                self.go_to(
                    (last + step * (not self.list.moved_up or step < 0)) % count
                    if last is not None
                    else min(step, 0) % count
                )
            else:
                self._session.said.emit("This page has no problems.")

        self._when_checked(go)

    def go_to(self, row: int) -> None:
        session, problem = self._session, self.list.problems[row]
        self.list.choose(row)
        if problem.key is not None and problem.key in session.page:
            zone = session.page[problem.key]
            session.types.reveal([zone.type])
            session.select([problem.key])
            session.spotlight.emit(zone.shape.bounds)
        else:
            session.select(())
            if problem.box:
                session.spotlight.emit(problem.box)
                self._canvas.point_out(problem.box)

    def fix(self, problem: Problem | None = None) -> None:
        """This one, or the one gone to. Only if it is still there after the latest edit."""
        if problem is None and self.list.current is not None and not self.list.moved_up:
            problem = self.list.problems[self.list.current]

        def make() -> None:
            same = (p for p in self._found if problem and p[:2] == problem[:2] and p.fix)
            if fix := next((found.fix for found in same), None):
                self._session.edit(fix.title, fix.make)
            else:
                self._session.said.emit("Go to a problem that has a fix first.")

        self._when_checked(make)

    def shut_down(self) -> None:
        self._pause.stop()
        self._worker.close()

    def showEvent(self, event: object) -> None:
        self._check()

    @property
    def _state(self) -> object:
        session = self._session
        revision = session.file and session.file.document.revision
        return session.page, revision, session.types.all, session.options.ink_shift

    def _when_checked(self, action: Callable[[], object]) -> None:
        self._session.typing_ends.emit()
        if self.busy:
            self._waiting.append(action)
            self._check()
        else:
            action()

    def _start_afresh(self) -> None:
        self._found, self._waiting, self._checked = [], [], None
        self.list.current = None
        self._list()
        self._pause.start()

    def _check(self) -> None:
        session, state = self._session, self._state
        if self._worker.busy or not self.busy or not self.isVisible():
            return
        if not session.file:
            self._take(state, [Problem(str(session.fault))])
            return
        ink = session.pictures.ink_getter(session.options.ink_shift)
        inspection = Inspection.of(session.file, session.page.copy(), session.types.all, ink)
        self._worker.submit(partial(problems_of, inspection), partial(self._take, state))

    def _take(self, state: object, found: list[Problem]) -> None:
        if state != self._state:
            self._check()
            return
        self._found, self._checked = found, state
        self._list()
        waiting, self._waiting = self._waiting, []
        for action in waiting:
            self._when_checked(action)

    def _list(self) -> None:
        faults = [problem for problem in self._found if problem.fault]
        self.list.show_problems(self._found if self.hints.isChecked() else faults)
        counts = (
            f"{counted(len(faults), 'fault')}, {counted(len(self._found) - len(faults), 'hint')}"
        )
        self.title.setText(f"Problems on this page: {'looking…' if self.busy else counts}")
        self.fix_all.setEnabled(self._session.editable and any(problem.fix for problem in faults))

    def _fix_all(self) -> None:
        def report(change: Change) -> None:
            self._session.said.emit(f"Fixed {counted(len(fixable), 'fault')}.")

        fixable = [problem for problem in self._found if problem.fault and problem.fix]
        edit_in_steps(
            self._session, "Fix faults", lambda d: fix_all(d, fixable), len(fixable), report
        )
