"""A window whose menus, buttons and keys all come from one table of actions."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar
from shiboken6 import isValid

from luckyqt.engine.errors import LuckyQtError
from luckyqt.widgets.actions import Action, Button, key_name, text_of
from luckyqt.widgets.button import CabinetButton
from luckyqt.widgets.look import Look

if TYPE_CHECKING:
    from luckyqt.engine.paytable import Theme

_Modifier = Qt.KeyboardModifier
_COMMAND_MODIFIERS = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier


def is_plain_key(event: QKeyEvent) -> bool:
    return not event.modifiers() & _COMMAND_MODIFIERS


class ActionWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.table: list[Action] = []
        self.commands: dict[str, QAction] = {}
        """Qt's action for each id."""
        self.buttons: dict[str, CabinetButton] = {}
        """The newest that was made for each id."""
        self._menus: dict[tuple[str, ...], QMenu] = {}
        self.look: Look | None = None
        """That of its menus and dialogs. With None, they are native."""

    def set_theme(self, theme: "Theme") -> None:
        self.look = Look(theme.cabinet, theme.trim)
        self.menuBar().setStyleSheet(self.look.menu_bar_sheet())

    def set_table(self, table: Sequence[Action]) -> None:
        """Call `refresh_actions` once the window is whole, and whenever its state changes."""
        self.table = list(table)
        for action in filter(lambda action: action.run, table):
            command = self.commands[action.id] = QAction(self, autoRepeat=False)
            command.setShortcuts(_sequences(action))
            command.triggered.connect(partial(self._run, action))
            self.addAction(command)  # So that its key works with no menu, or a hidden menu bar.
            if action.menu:
                self._menu(tuple(action.menu), action.starts_group).addAction(command)

    def make_button(self, id: str, trim: str) -> CabinetButton:
        action = next(action for action in self.table if action.id == id)
        assert action.button, f"{id} has no button"
        key = next((key for key in action.keys if "+" not in key), "")
        button = CabinetButton("", action.button.colour, trim, action.button.hint or key_name(key))
        button.setCheckable(action.button.lit is not None)
        button.clicked.connect(partial(self._run, action))
        self.buttons[id] = button
        return button

    def refresh_actions(self) -> None:
        for action in filter(lambda action: action.run, self.table):
            enabled = action.enabled()
            self.commands[action.id].setText(text_of(action.title))
            self.commands[action.id].setEnabled(enabled)
            if action.button and (button := self.buttons.get(action.id)) and isValid(button):
                self._refresh_button(button, action, action.button, enabled)

    def warn(self, text: str) -> None:
        from luckyqt.widgets.dialogs import warn

        warn(self, text)

    def show_keys(self) -> None:
        from luckyqt.widgets.actions.help_page import KeysDialog

        KeysDialog(self.table, self).open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that set off no shortcut: by their place, with Shift, or first offered elsewhere."""
        from luckyqt.widgets.actions.keyboard import meant_key

        # Shift makes no difference to a plain key.
        counted = _COMMAND_MODIFIERS | _Modifier.ShiftModifier
        held = _Modifier.NoModifier if is_plain_key(event) else event.modifiers() & counted
        pressed = QKeySequence(QKeyCombination(held, Qt.Key(meant_key(event))))
        for action in () if event.isAutoRepeat() else self.table:
            if action.run and pressed in _sequences(action) and action.enabled():
                self._run(action)
                return
        super().keyPressEvent(event)

    def _menu(self, titles: tuple[str, ...], starts_group: bool) -> QMenu:
        if titles not in self._menus:
            parent: QMenu | QMenuBar = (
                self._menu(titles[:-1], starts_group) if titles[:-1] else self.menuBar()
            )
            self._menus[titles] = menu = parent.addMenu(titles[-1])
            menu.aboutToShow.connect(self._dress_menu)
        elif starts_group:
            self._menus[titles].addSeparator()
        return self._menus[titles]

    def _dress_menu(self) -> None:
        """Only as it opens, which keeps the work out of the time to the first window."""
        from luckyqt.widgets.dialogs.style import dress

        dress(cast(QMenu, self.sender()), self.look)

    def _refresh_button(
        self, button: CabinetButton, action: Action, look: Button, enabled: bool
    ) -> None:
        enabled = enabled and look.enabled()
        if button.hasFocus() and not enabled:  # Or the next press would work its neighbour.
            (self.centralWidget() or self).setFocus()
        button.setText(text_of(look.text or action.title))
        button.setEnabled(enabled)
        button.setVisible(look.visible())
        if look.lit:
            button.setChecked(look.lit())

    def _run(self, action: Action, checked: bool = False) -> None:
        assert action.run
        try:
            action.run()
        except LuckyQtError as error:
            self.warn(str(error))


def _sequences(action: Action) -> list[QKeySequence]:
    # To Qt, Enter is only the one on the number pad.
    keys = [*action.keys, "Return"] if "Enter" in action.keys else action.keys
    return [QKeySequence(key) for key in keys]
