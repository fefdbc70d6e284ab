import shutil
from itertools import count

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from helpers import ROOT, stops_for
from helpers.gui import click, press_button, save_as, texts, top_dialog
from luckyqt import FixedOutcomes, SlotMachine, load_paytable
from luckyqt.storage import history, past_rounds
from luckyqt.storage.database import Database
from luckyqt.storage.wallet import StoredWallet
from luckyqt.ui.dialogs import history as history_dialog
from luckyqt.ui.dialogs.history import HistoryDialog
from luckyqt.ui.dialogs.statistics import StatisticsDialog
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.widgets.actions.window import ActionWindow

SEVENS, ORANGES, LOSS = "seven seven seven", "orange orange orange", "plum lemon seven"


@pytest.fixture
def window(qtbot):
    window = ActionWindow()
    qtbot.addWidget(window)
    window.show()
    return window


@pytest.fixture
def show(window):
    def show(wallet):
        dialog = HistoryDialog(wallet, Sprites(wallet.paytable.symbols), window)
        dialog.replayed = []
        dialog.replay_wanted.connect(dialog.replayed.append)
        dialog.open()
        return dialog

    return show


def wallet_of(name="lucky-sevens", database=None):
    return StoredWallet(database or Database(None), "key", load_paytable(name))


def play(wallet, bet=1, line=None, seed=None, bought=False):
    chance = {"outcomes": FixedOutcomes([stops_for(wallet.paytable, line)])} if line else {}
    machine = SlotMachine(wallet.paytable, **(chance or {"seed": seed}))
    machine.add_credits(bet * 10**6)
    machine.set_bet(bet)
    round = machine.buy() if bought else machine.spin()
    wallet.add(round.stake)
    round, _ = wallet.record(round)
    wallet.reveal(round)
    return round


def column(rounds, place):
    model = rounds.model()
    return [model.index(row, place).data() for row in range(model.rowCount())]


@pytest.mark.parametrize("by", ["button", "enter", "double click"])
def test_the_chosen_round_is_replayed_once(qtbot, show, by):
    wallet = wallet_of()
    won, _ = play(wallet, 3, ORANGES), play(wallet, 1, LOSS)
    dialog = show(wallet)
    replayed, rounds = dialog.replayed, dialog.recent
    assert [column(rounds, n) for n in (1, 2, 3)] == [["1", "3"], ["0", "24"], ["–", "8.00"]]
    place = rounds.visualRect(rounds.model().index(1, 1)).center()
    click(qtbot, rounds.viewport(), pos=place)
    assert dialog.picture.rows == won.spins[0].window.rows and len(dialog.picture.lit) == 3
    if by == "button":
        press_button(dialog, "Replay")
    elif by == "enter":
        qtbot.keyClick(rounds, Qt.Key.Key_Return)
    else:
        qtbot.mouseDClick(rounds.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert (replayed, dialog.isVisible(), wallet.statistics.games) == ([won], False, 2)


def test_best_is_by_times_the_stake_at_any_size_and_over_all_games(qtbot, show, monkeypatch):
    monkeypatch.setattr(past_rounds, "_ROUNDS_IN_A_FRAME", 4)
    monkeypatch.setattr(history_dialog, "_BEST_ROUNDS", 3)
    wallet, huge = wallet_of(), 10**400
    play(wallet, 1, SEVENS)
    wallet.restart(10)
    for bet, line in [(1, LOSS), (9, ORANGES), (huge, ORANGES), *[(10, ORANGES)] * 3]:
        play(wallet, bet, line)
    play(wallet_of(database=wallet.database), 2, SEVENS)
    play(StoredWallet(wallet.database, "another", wallet.paytable), 5, SEVENS)
    dialog = show(wallet)
    qtbot.waitUntil(lambda: bool(dialog.best.rounds))
    assert [past.stored.won for past in dialog.best.rounds] == [24, 12, 8 * huge]
    assert column(dialog.best, 3) == ["12.00", "12.00", "8.00"]


def test_scrolling_reaches_the_oldest_round(qtbot, show, monkeypatch):
    monkeypatch.setattr(history_dialog, "_ROUNDS_FETCHED", 25)
    wallet = wallet_of()
    for bet in range(1, 76):
        play(wallet, bet, LOSS)
        if bet == 40:
            wallet.restart(10)
    dialog = show(wallet)
    assert len(dialog.recent.rounds) == 25
    for _ in range(9):
        qtbot.keyClick(dialog.recent, Qt.Key.Key_PageDown)
    assert column(dialog.recent, 1) == [str(bet) for bet in range(75, 0, -1)]


def test_a_round_of_other_rules_is_listed_and_says_why_it_cannot_be_replayed(qtbot, show):
    old = wallet_of("lucky-sevens-house")
    played = play(old, 1, ORANGES)
    dialog = show(wallet_of(database=old.database))
    assert column(dialog.recent, 2) == [str(played.won)]
    assert "rules have changed" in dialog.words.text() and not dialog.replay.isEnabled()
    qtbot.keyClick(dialog.recent, Qt.Key.Key_Return)
    assert dialog.replayed == [] and dialog.isVisible()


def test_every_round_of_release_1_0_can_be_played_again(home):
    shutil.copytree(ROOT / "tests/fixtures/release-1.0/home", home)
    database = Database.of_user()
    with database.transaction(write=False) as connection:
        stored = dict(connection.execute("SELECT wallet, sum(revealed) FROM rounds GROUP BY 1"))
    assert stored == {"lucky-sevens": 3}
    for key, total in stored.items():
        wallet = StoredWallet(database, key, load_paytable(key))
        found = past_rounds.recent_rounds(wallet, 10**6, None)
        windows = [past.stored.played_again(wallet.paytable).spins[0].window for past in found]
        assert len(found) == total
        assert [[*map(list, window.rows)] for window in windows] == [past.rows for past in found]


def test_bought_free_spins_are_marked(show):
    names = ("sunken-gold", "firefly-grove", "alchemists-book", "star-trail")
    name = next(n for n in names if (free := load_paytable(n).free_spins) and free.buy)
    wallet = wallet_of(name)
    round = play(wallet, seed=1, bought=True)
    assert column(show(wallet).recent, 4)[0].endswith(f"{len(round.spins)} free spins · Bought")


def test_an_empty_history_says_so_and_exports(show, tmp_path):
    dialog = show(wallet_of())
    assert "Play a round" in dialog.words.text() and not dialog.replay.isEnabled()
    press_button(dialog, "Export History…")
    save_as(dialog, tmp_path / "rounds")
    assert (tmp_path / "rounds.csv").read_text(encoding="utf-8-sig").startswith("round,")


def test_damage_that_is_met_in_the_search_is_told(qtbot, show, monkeypatch):
    monkeypatch.setattr(history_dialog, "_ROUNDS_FETCHED", 1)
    wallet = wallet_of(database=Database.of_user())
    play(wallet, 1, SEVENS), play(wallet, 1, LOSS)
    with wallet.database.transaction(write=True) as connection:
        connection.execute("UPDATE rounds SET stops = 'x' WHERE id = 1")
    dialog = show(wallet)
    qtbot.waitUntil(lambda: bool(dialog.findChildren(QMessageBox)))
    assert "damaged" in top_dialog(dialog, QMessageBox).text()


def test_statistics_tell_small_wins_apart_over_the_rounds_that_they_count(
    qtbot, window, monkeypatch
):
    monkeypatch.setattr(history, "_ROUNDS_IN_A_FRAME", 7)
    wallet, seeds = wallet_of("sunken-gold"), count()
    for _ in range(10):
        play(wallet, seed=next(seeds))
    wallet.restart(1000)
    play(wallet_of(database=wallet.database), 1000, SEVENS)  # At other odds.
    rounds = [play(wallet, seed=next(seeds)) for _ in range(30)]
    small = sum(0 < round.won < round.stake for round in rounds)
    assert 1 < small < wallet.statistics.wins
    (dialog := StatisticsDialog(wallet, window)).open()
    qtbot.waitUntil(lambda: bool(dialog.chart.plot.series))
    wins = [round.won for round in rounds]
    assert texts(dialog)[6:13] == [
        f"{small} of the wins paid less than their stake.",
        *("600", "Staked", f"{sum(wins):,}", "Won", f"{max(wins):,}", "Best win"),
    ]
    assert dialog.chart.plot.xs[-1] == 31
