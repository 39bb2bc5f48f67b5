"""The Assist menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gedi.ui.actions.action import Action, gap

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow


def rows(window: MainWindow) -> list[Action]:
    session, assistant = window.session, window.assistant

    def has_image() -> object:
        return session.image and not window.comparer.view

    def editable() -> object:
        return session.editable and not window.comparer.view

    def acceptable() -> object:
        return session.editable and assistant.offering

    # fmt: off
    return [
        Action("assist", "Assist", "Assist Panel", ("Ctrl+Shift+A",), assistant.toggle, None, lambda: assistant.is_shown),
        gap("Assist"),
        Action("detect_page", "Assist", "Detect Everything on the Page", ("Ctrl+U",), lambda: assistant.desk.run_usual(), has_image),
        Action("detect", "Assist", "Run the Chosen Detector", ("Shift+U",), lambda: assistant.desk.run(session.selection), has_image),
        Action("cancel_detection", "Assist", "Cancel the Detection", (), lambda: assistant.desk.cancel(), lambda: assistant.busy),
        gap("Assist"),
        Action("accept_all", "Assist", "Accept All Proposals", ("Shift+Y",), lambda: assistant.desk.review.accept_all(), acceptable),
        Action("step_through", "Assist", "Step Through the Proposals", ("Shift+Q",), lambda: assistant.desk.stepper.begin(), lambda: assistant.offering),
        Action("restore_rejected", "Assist", "Restore the Rejected Proposals", (), lambda: assistant.desk.review.restore_rejected(), lambda: assistant.has_rejected),
        Action("discard_proposals", "Assist", "Discard the Proposals", (), lambda: assistant.desk.discard(), lambda: assistant.offering),
        gap("Assist"),
        Action("detect_collection", "Assist/All Pages", "Detect", (), lambda: assistant.desk.run_on_collection(), has_image),
        Action("accept_collection", "Assist/All Pages", "Accept the Proposals", (), lambda: assistant.desk.accept_on_collection(), editable),
        Action("discard_collection", "Assist/All Pages", "Discard the Proposals", (), lambda: assistant.desk.discard_on_collection(), has_image),
        Action("take_suggestion", "Assist/Learning", "Take the Suggested Type", ("Ctrl+Shift+Y",), lambda: assistant.desk.suggester.take(), lambda: session.editable and assistant.suggested),
        gap("Assist/Learning"),
        Action("rank_by_doubt", "Assist/Learning", "Order the Unfinished Pages by Doubt", (), lambda: assistant.desk.outlook.rank_by_doubt(), has_image),
        Action("list_disputes", "Assist/Learning", "List the Disputed Labels", (), lambda: assistant.desk.outlook.list_disputes(), has_image),
        gap("Assist/Learning"),
        Action("save_model", "Assist/Learning", "Save the Model As…", (), lambda: assistant.desk.teacher.save_model(), lambda: assistant.has_model),
        Action("adopt_model", "Assist/Learning", "Use a Saved Model…", (), lambda: assistant.desk.teacher.adopt_model(), has_image),
    ]
    # fmt: on
