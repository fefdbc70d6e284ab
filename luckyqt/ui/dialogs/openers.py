"""Opens each dialog. It is imported only then, which keeps it out of the time to the first window.

An opener that uses the open machine belongs to an action that is disabled without one.
"""

from functools import partial
from pathlib import Path

from luckyqt.formats.packs import is_pack
from luckyqt.language import tr, tr_count
from luckyqt.registry import Loaded
from luckyqt.ui.session import Session
from luckyqt.widgets.actions.window import ActionWindow


def lobby(session: Session, window: ActionWindow) -> None:
    from luckyqt.ui.dialogs.lobby.dialog import LobbyDialog

    def edit(loaded: Loaded | None = None, as_copy: bool = False) -> None:
        dialog.close()
        session.studio_wanted.emit(loaded, as_copy)

    dialog = LobbyDialog(session, lambda: open_file(session, window), window)
    dialog.new_wanted.connect(lambda: edit())
    dialog.edit_wanted.connect(lambda loaded: edit(loaded))
    dialog.copy_wanted.connect(lambda loaded: edit(loaded, as_copy=True))
    dialog.open()


def open_file(session: Session, window: ActionWindow) -> None:
    from luckyqt.widgets.dialogs import choose_file

    kinds = {"toml luckyqt": tr("Machine")}
    choose_file(window, tr("Open Machine File"), kinds, partial(take_file, session, window))


def take_file(session: Session, window: ActionWindow, file: Path) -> None:
    """Play a paytable file at once. With a pack, offer to play or install it."""
    if is_pack(file):
        from luckyqt.ui.dialogs.lobby.sharing import PackDialog

        PackDialog(session, session.look_at(str(file)), window).open()
    else:
        session.choose(str(file))


def autoplay(session: Session, window: ActionWindow) -> None:
    from luckyqt.ui.dialogs.forms import AutoplayDialog

    screen = session.open_screen
    dialog = AutoplayDialog(screen.controller, screen.autoplay.order, window)
    dialog.accepted.connect(lambda: session.open_screen.autoplay.start(dialog.order()))
    dialog.open()


def set_bet(session: Session, window: ActionWindow) -> None:
    from luckyqt.ui.dialogs.forms import BetDialog

    dialog = BetDialog(session.open_screen.controller, window)
    dialog.accepted.connect(lambda: session.open_screen.controller.place_bet(dialog.bet.value()))
    dialog.open()


def buy(session: Session, window: ActionWindow) -> None:
    from luckyqt.ui.dialogs.forms import BuyDialog

    dialog = BuyDialog(session.open_screen.controller, window)
    session.screen_opened.connect(dialog.reject)  # A reloaded file may ask another price.
    dialog.accepted.connect(lambda: session.open_screen.controller.buy(dialog.bet.value()))
    dialog.open()


def add_credits(session: Session, window: ActionWindow) -> None:
    from luckyqt.ui.dialogs.forms import AddCreditsDialog

    dialog = AddCreditsDialog(10 * session.open_screen.machine.paytable.cost, window)
    dialog.accepted.connect(
        lambda: session.open_screen.controller.add_credits(dialog.amount.value())
    )
    dialog.open()


def new_game(session: Session, window: ActionWindow) -> None:
    from luckyqt.widgets.dialogs import confirm

    question = tr_count(
        "Start again from {count} credit, with empty statistics? The history is kept.",
        "Start again from {count} credits, with empty statistics? The history is kept.",
        session.open_screen.machine.paytable.starting_credits,
    )
    confirm(window, question, tr("&New Game"), lambda: session.open_screen.controller.new_game())


def settings(session: Session, window: ActionWindow) -> None:
    from luckyqt.ui.dialogs.settings import SettingsDialog

    dialog = SettingsDialog(session.settings.current, window)
    dialog.accepted.connect(lambda: session.change_settings(**dialog.chosen()))
    dialog.open()


def statistics(session: Session, window: ActionWindow) -> None:
    from luckyqt.ui.dialogs.statistics import StatisticsDialog

    StatisticsDialog(session.open_screen.wallet, window).open()


def history(session: Session, window: ActionWindow) -> None:
    from luckyqt.ui.dialogs.history import HistoryDialog

    screen = session.open_screen
    dialog = HistoryDialog(screen.wallet, screen.cabinet.context.sprites, window)
    session.screen_opened.connect(dialog.reject)  # A reloaded file may play its rounds otherwise.
    dialog.replay_wanted.connect(screen.controller.replay)
    dialog.open()


def export_history(session: Session, window: ActionWindow) -> None:
    from luckyqt.ui.dialogs.history import export_history

    export_history(session.open_screen.wallet, window)


def odds(session: Session, window: ActionWindow) -> None:
    from luckyqt.ui.dialogs.odds.dialog import OddsDialog

    OddsDialog(session, window).open()


def plugins(session: Session, window: ActionWindow) -> None:
    from luckyqt.ui.dialogs.plugins import PluginsDialog

    PluginsDialog(session, window).open()


def how_to_play(session: Session, window: ActionWindow) -> None:
    from luckyqt.ui.dialogs.help import HelpDialog

    HelpDialog(session.open_screen.cabinet, window.table, window).open()


def about(session: Session, window: ActionWindow) -> None:
    from luckyqt.ui.dialogs.help import AboutDialog

    AboutDialog(window).open()
