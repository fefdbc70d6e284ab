"""What all dialogs share. They are shown with `open()`, as `exec()` would nest event loops."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QChildEvent, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QGroupBox,
    QHBoxLayout,
    QLabel,
    QMenu,
    QMessageBox,
    QPushButton,
    QSpinBox,
    QStatusBar,
    QVBoxLayout,
    QWidget,
)

from luckyqt.engine.errors import LuckyQtError
from luckyqt.widgets import painting
from luckyqt.widgets.dialogs.frame import HEADING_HEIGHT, paint_frame
from luckyqt.widgets.dialogs.style import dress, palette_of
from luckyqt.widgets.look import look_of

StandardButton = QDialogButtonBox.StandardButton
MAX_SPIN_BOX_VALUE = 2**31 - 1
_MAX_PROBLEM_LINES = 4


class Dialog(QDialog):
    """A column of contents, `body`, above a row of buttons, in the look of its window."""

    has_heading = True
    """Whether, with a look, its title is painted above the contents."""

    def __init__(
        self, title: str, parent: QWidget, buttons: StandardButton = StandardButton.Close
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.look = look_of(parent)
        self.body = QVBoxLayout()
        self.body.setSpacing(10)
        self.buttons = QDialogButtonBox(buttons)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self._foot = QHBoxLayout()
        self._foot.addWidget(self.buttons)
        # Only the contents are dressed, or a file chooser over the dialog would be too.
        contents = QWidget(self)
        dress(contents, self.look)
        if self.look:
            self.setPalette(palette_of(self.look))
            for button in self.buttons.buttons():
                button.setIcon(QIcon())  # Some desktops add their own.
        self._frame = QVBoxLayout(self)
        self._frame.addWidget(contents)
        self._leave_room_for_heading()
        column = QVBoxLayout(contents)
        column.setContentsMargins(16, 16, 16, 16)
        column.addLayout(self.body, 1)
        column.addSpacing(6)
        column.addLayout(self._foot)

    def add_button(self, text: str, action: Callable[[], object]) -> QPushButton:
        button = self.buttons.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
        button.setAutoDefault(False)
        button.clicked.connect(lambda: action())
        return button

    def add_note(self, text: str) -> None:
        """Beside the buttons, where it takes no height from the contents."""
        self._foot.insertWidget(0, plain_label(text, "quiet"), 1)

    def widen_to(self, width: int) -> None:
        """Unlike `setMinimumWidth`, it still lets the contents ask for more."""
        self._frame.addStrut(width)

    def resize_within_screen(self, width: int, height: int) -> None:
        """The heading is added to `height`, and is the first to go on a small screen."""
        if self.look and self.has_heading:
            height += HEADING_HEIGHT
            self.has_heading = height <= _room(self).height()
            self._leave_room_for_heading()
        resize_within_screen(self, width, height)

    def showEvent(self, event: QShowEvent) -> None:
        """Qt would give the keyboard to the leftmost button, though Enter presses another."""
        usual = self.buttons.button(StandardButton.Ok) or self.buttons.button(StandardButton.Close)
        if usual and not self.focusWidget():
            usual.setFocus()
        super().showEvent(event)

    def childEvent(self, event: QChildEvent) -> None:
        if event.polished() and isinstance(menu := event.child(), QMenu):
            dress(menu, self.look)
        super().childEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.look:
            heading = self.windowTitle() if self.has_heading else ""
            with painting.smooth_painter(self) as painter:
                paint_frame(painter, QRectF(self.rect()), self.look, heading)

    def _leave_room_for_heading(self) -> None:
        top = HEADING_HEIGHT if self.look and self.has_heading else 0
        self._frame.setContentsMargins(0, top, 0, 0)


class FormDialog(Dialog):
    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(title, parent, StandardButton.Ok | StandardButton.Cancel)
        self.form = QFormLayout()
        self.form.setSpacing(10)
        self.body.addLayout(self.form)
        self.widen_to(320)

    def showEvent(self, event: QShowEvent) -> None:
        """What is typed at once goes into the first field."""
        fields = (w for w in self.findChildren(QWidget) if not self.buttons.isAncestorOf(w))
        takes_keys = (w for w in fields if w.focusPolicy() & Qt.FocusPolicy.TabFocus)
        first = next((w for w in takes_keys if w.isEnabled() and w.isVisibleTo(self)), None)
        if first and not self.focusWidget():
            first.setFocus()
        super().showEvent(event)

    def start_group(self, title: str) -> None:
        """All that is added to `form` from now on is in it."""
        group = QGroupBox(title)
        self.form = QFormLayout(group)
        self.body.addWidget(group)

    def add_number(self, label: str, value: int, minimum: int, maximum: int) -> QSpinBox:
        box = QSpinBox(minimum=minimum, maximum=min(maximum, MAX_SPIN_BOX_VALUE))
        box.setValue(max(minimum, min(value, box.maximum())))
        box.selectAll()
        self.form.addRow(label, box)
        return box

    def add_switch(self, label: str, on: bool) -> QCheckBox:
        box = QCheckBox(label)
        box.setChecked(on)
        self.form.addRow(box)
        return box


class ProblemBar(QStatusBar):
    def __init__(self, text: str) -> None:
        super().__init__(sizeGripEnabled=False)
        self.label = plain_label("\n".join(text.splitlines()[:_MAX_PROBLEM_LINES]))
        self.label.setMargin(6)
        self.addWidget(self.label, 1)
        self.setStyleSheet("background: #ffe9a8; color: #3a2400")


def resize_within_screen(window: QWidget, width: int, height: int) -> None:
    window.resize(QSize(width, height).boundedTo(_room(window)))


def _room(window: QWidget) -> QSize:
    """With some to spare for its frame and title bar."""
    return window.screen().availableGeometry().size() - QSize(20, 50)


def plain_label(text: str = "", tone: Literal["", "accent", "quiet"] = "") -> QLabel:
    """A label that shows markup as it is written, as all text from users and plugins must be."""
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
    label.setProperty("tone", tone)
    return label


def message_box(parent: QWidget | None, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, "LuckyQt", "", parent=parent)
    dress(box, look_of(parent))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def warn(parent: QWidget, text: str) -> None:
    message_box(parent, text, QMessageBox.Icon.Warning).open()


@contextmanager
def reporting(parent: QWidget) -> Iterator[None]:
    """Ends the block at a user's mistake, and shows its message."""
    try:
        yield
    except LuckyQtError as error:
        warn(parent, str(error))


def confirm(parent: QWidget, question: str, action_name: str, action: Callable[[], object]) -> None:
    box = message_box(parent, question, QMessageBox.Icon.Question)
    box.addButton(action_name, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: action())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()


def choose_file(
    parent: QWidget,
    title: str,
    kinds: Mapping[str, str],
    use: Callable[[Path], object],
    save_as: str = "",
) -> None:
    """Ask for a file to open or, given a name to suggest, one to write. Report what `use` raises.

    `kinds` has each suffix with its description. A name typed without one gets the chosen one.
    A kind of file to open may have several suffixes, with spaces between them.
    """
    dialog = QFileDialog(parent.window(), title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    suffixes = {f"{words} (*.{' *.'.join(own.split())})": own for own, words in kinds.items()}
    dialog.setNameFilters(list(suffixes))

    def follow_filter(chosen: str) -> None:
        dialog.setDefaultSuffix(suffixes.get(chosen, ""))

    def use_file(name: str) -> None:
        with reporting(parent):
            use(Path(name))

    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(save_as)
        follow_filter(next(iter(suffixes)))
        dialog.filterSelected.connect(follow_filter)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(use_file)
    dialog.open()
