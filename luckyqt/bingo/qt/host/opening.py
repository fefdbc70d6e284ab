"""Opening the host's window, after offering to resume an evening that was cut short."""

from pathlib import Path

from PySide6.QtWidgets import QMessageBox

from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.files.evening_file import EveningFile, Interrupted, interrupted_evening
from luckyqt.bingo.game.evening import Evening
from luckyqt.bingo.qt.host.window import HostWindow
from luckyqt.bingo.qt.parts.look import THEME
from luckyqt.language import tr, tr_count
from luckyqt.storage.settings import SettingsFile
from luckyqt.widgets.application import run_window, start_qt
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.dialogs import message_box
from luckyqt.widgets.dialogs.style import dress
from luckyqt.widgets.look import Look

_Role = QMessageBox.ButtonRole


def open_host(
    settings: SettingsFile,
    evening: Evening,
    file: EveningFile,
    offer_to_resume: bool,
    programme_path: Path | None,
) -> None:
    start_qt()
    if window := make_window(settings, evening, file, offer_to_resume, programme_path):
        run_window(window)


def make_window(
    settings: SettingsFile,
    evening: Evening,
    file: EveningFile,
    offer_to_resume: bool,
    programme_path: Path | None = None,
) -> HostWindow | None:
    """None if the host thinks better of it."""
    try:
        interrupted, problem = interrupted_evening() if offer_to_resume else None, ""
    except BingoError as error:
        interrupted, problem = None, str(error)
    # Asked before listening, as a new evening would tell returning players that they have no seat.
    answer = _ask(interrupted) if interrupted else _Role.NoRole
    if answer == _Role.RejectRole:
        return None
    if interrupted and answer == _Role.YesRole:
        evening, file, programme_path = interrupted.evening, EveningFile(interrupted.path), None
        if evening.has_begun and evening.modes[-1] in ("timer", "hand"):
            evening.modes += ("paused",)  # Until the room is ready again.
    return HostWindow(settings, Clock(), evening, file, programme_path, problem)


def _ask(interrupted: Interrupted) -> QMessageBox.ButtonRole:
    box = message_box(None, _offer(interrupted.evening), QMessageBox.Icon.Question)
    dress(box, Look(THEME.cabinet, THEME.trim))  # It has no window to take the look from.
    box.setDefaultButton(box.addButton(tr("&Resume"), _Role.YesRole))
    box.addButton(tr("&New Evening"), _Role.NoRole)
    box.addButton(QMessageBox.StandardButton.Cancel)
    answers = [_Role.RejectRole]
    box.buttonClicked.connect(lambda button: answers.append(box.buttonRole(button)))
    box.exec()  # No event loop is running yet, for it to nest in.
    return answers[-1]


def _offer(evening: Evening) -> str:
    where = tr_count(
        "The last evening stopped in game {game}, after {count} call.",
        "The last evening stopped in game {game}, after {count} calls.",
        len(evening.balls),
        game=evening.game,
    )
    if not evening.has_begun:
        where = tr("The last evening stopped before game {game}.", game=evening.game)
    question = tr("Resume it, with the same balls, cards, warnings and results?")
    shared = tr("It will be shared on the network again.") if evening.door.shared else ""
    return f"{evening.programme.title}\n\n{where} {question} {shared}".strip()
