"""The player's window, against a real host on loopback."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from helpers.bingo import evening
from helpers.gui import button, click, texts, top_dialog
from luckyqt.bingo.game.plans import plan_of
from luckyqt.bingo.net.threads import HostThread
from luckyqt.bingo.qt.player.window import PlayerWindow
from luckyqt.storage.files import StorageError
from luckyqt.storage.settings import SettingsFile
from luckyqt.widgets.clock import ManualClock

BINGO = "BINGO! I Won! BINGO!"


class Table:
    def __init__(self, qtbot, host):
        self.qtbot, self.host, self.clock = qtbot, host, ManualClock()
        self.window = PlayerWindow(
            SettingsFile(), self.clock, address=host.address, name="Player 1", cards=3
        )
        self.hall = self.window.hall
        qtbot.addWidget(self.window)
        self.window.show()
        self.window.activateWindow()
        qtbot.waitUntil(self.window.isActiveWindow)

    def until(self, test):
        self.qtbot.waitUntil(lambda: bool(self.window.view and test(self.window.view)))

    def click(self, text):
        click(self.qtbot, button(self.window, text))

    def press(self, *keys):
        for key in keys:
            self.qtbot.keyClick(self.window.focusWidget(), getattr(Qt.Key, f"Key_{key}"))

    def start(self):
        self.click("Join the Next Game")
        self.until(lambda view: view.phase == "countdown")
        self.host.do(lambda game: game.start_now())
        self.until(lambda view: view.phase == "calling")

    def configure(self, **changes):
        self.host.do(lambda game: game.configure(replace(game.evening.settings, **changes)))

    def call(self, balls):
        wanted = len(self.window.view.balls) + balls
        self.host.do(lambda game: [game.call_ball() for _ in range(balls)])
        self.until(lambda view: len(view.balls) == wanted)

    def call_until_a_card_wins(self):
        view = self.window.view
        while not any(view.pattern.winning_squares(card, view.balls) for card in view.cards):
            self.call(1)
            view = self.window.view


@pytest.fixture
def table(qtbot):
    host = HostThread(evening(interval=0.5, max_cards=6))
    table = Table(qtbot, host)
    yield table
    host.close()


def test_the_winning_card_is_claimed_and_the_seat_is_kept_for_the_next_game(table):
    table.window.form.name.setText("<b>Table 4</b>")
    table.start()
    table.call_until_a_card_wins()
    table.host.do(lambda game: game.set_paused(True))
    table.click(BINGO)
    table.until(lambda view: view.phase == "checking")
    assert "You called bingo!" in table.hall.information.text()
    table.host.do(lambda game: game.set_paused(False))
    table.until(lambda view: view.phase == "over")
    assert "You won" in table.hall.information.text()
    (card,), own = table.hall.winners.cards, table.window.view.cards
    assert [(own.card, own.isVisible()) for own in table.hall.rack.cards] == [
        (c, True) for c in own
    ]
    assert "Table 4" in card.accessibleName()
    assert any(square.winning for square in card.squares.values())
    table.press("A")
    table.host.do(lambda game: game.deal_next_game())
    table.until(lambda view: view.phase == "countdown")
    assert not ({*own} & {*table.window.view.cards} or table.hall.winners.cards)
    assert [card.marked for card in table.hall.rack.cards] == [set()] * 3


def test_marks_are_made_by_mouse_and_keys_and_outlast_a_reconnection(table):
    table.start()
    first, second, _ = table.hall.rack.cards
    table.press("Right", "Down", "Space", "Tab", "Left", "Space")
    click(table.qtbot, first.squares[4, 0])
    click(table.qtbot, first.squares[2, 2])
    view = table.window.view
    for reconnecting in (True, False):
        table.window._receive(table.window._visit, replace(view, reconnecting=reconnecting))
    assert table.hall.rack.cards[0].marked == {first.card[1][1], first.card[4][0]}
    assert second.marked == {second.card[0][4]}
    assert first.squares[2, 2].isChecked()
    table.press("Tab", "Tab", "Tab")
    assert table.hall.claim.hasFocus()


def test_a_double_click_or_held_key_costs_one_warning_and_three_are_out(table):
    table.start()
    table.click(BINGO)
    table.until(lambda view: view.warnings == 1)
    assert "cried wolf" in table.hall.information.text()
    table.click(BINGO)
    table.clock.advance(2)
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_B, Qt.KeyboardModifier.NoModifier, "b", True)
    QApplication.sendEvent(table.window, held)
    table.call(1)
    table.call(1)
    assert table.window.view.warnings == 1
    for count in (2, 3):
        table.clock.advance(2)
        table.press("B")
        table.until(lambda view, count=count: view.warnings == count)
    assert "out of this game" in table.hall.information.text()
    assert not table.hall.claim.isEnabled()


def test_auto_mark_is_off_until_asked_for_and_is_remembered(table):
    table.start()
    table.call(30)
    card = table.hall.rack.cards[0]
    assert not card.marked
    table.press("A")
    assert card.marked == {n for row in card.card for n in row} & set(table.window.view.balls)
    saved = SettingsFile().current
    assert (saved.bingo_auto_mark, saved.bingo_name, saved.bingo_cards) == (
        True,
        "",
        1,
    )  # The name and the cards were given for this run alone.
    table.configure(auto_mark=False)
    table.until(lambda view: not view.auto_mark)
    marked = card.marked
    table.call(44)
    assert (card.marked, table.hall.auto_mark.isEnabled()) == (marked, False)


def test_leaving_a_game_in_play_is_confirmed(table):
    table.start()
    table.call(1)
    table.press("Escape")
    assert table.window.view
    click(table.qtbot, button(top_dialog(table.window), "Leave"))
    assert table.window.form.isVisible()


def test_a_removed_player_is_told_and_returns_to_the_form(table):
    table.start()
    table.host.do(lambda game: game.remove(game.evening.seats[0].number))
    table.until(lambda view: view.phase == "failed")
    assert table.hall.information.text() == table.window.view.message
    assert table.window.form.isVisible()


def test_practice_needs_no_name_nor_saved_settings(table, monkeypatch):
    def refuse(self, **changes):
        raise StorageError("The disk is full.")

    monkeypatch.setattr(SettingsFile, "change", refuse)
    table.window.form.name.clear()
    table.click("Join the Next Game")
    assert table.window.view is None
    table.click("Practice Game")
    table.until(lambda view: len(view.cards) == 3)
    assert "The disk is full." in texts(table.window)
    table.until(lambda view: view.phase == "countdown")
    assert table.hall.information.text() == "Welcome! The game is about to start."
    table.click("Pause")
    table.until(lambda view: view.paused)
    table.press("P")
    table.until(lambda view: not view.paused)


def test_what_is_typed_into_the_form_is_remembered(table):
    table.qtbot.keyClicks(table.window.form.name, "2")
    click(table.qtbot, table.window.form.counts.button(2))
    table.start()
    saved = SettingsFile().current
    assert (saved.bingo_name, saved.bingo_cards, saved.bingo_address) == ("Player 12", 2, "")


def test_the_form_offers_only_as_many_cards_as_the_host_allows(table):
    form = table.window.form
    table.configure(max_cards=2)
    table.qtbot.keyClick(form.address, Qt.Key.Key_Tab)
    form.address.editingFinished.emit()
    table.qtbot.waitUntil(lambda: form.cards == 2)
    assert [ball.text() for ball in form.counts.buttons() if ball.isVisible()] == ["1", "2"]
    table.configure(max_cards=1)
    table.click("Join the Next Game")
    table.until(lambda view: view.phase == "countdown")
    assert "This host deals 1 card." in table.hall.information.text()


@pytest.mark.parametrize(("patterns", "needed"), [("x", 9), ("x,coverall", 25)])
def test_squares_that_no_stage_to_come_needs_are_grey(table, patterns, needed):
    table.configure(plan=plan_of(patterns))
    table.start()
    for card in table.hall.rack.cards:
        assert sum(not square.is_spare for square in card.squares.values()) == needed
    corner, beside = (card.squares[0, column].grab().toImage() for column in (0, 1))
    papers = [image.pixelColor(image.width() // 2, 5) for image in (corner, beside)]
    assert (papers[1].lightness() < papers[0].lightness() - 20) == (needed == 9)


def test_a_ticket_is_marked_by_keys_and_plays_on_through_its_stages(table):
    table.configure(plan=plan_of("line,coverall", 90))
    table.start()
    ticket = table.hall.rack.cards[0]
    table.press("Right", "Space", "Left", "Left", "Space", "Down", "Space")
    top, middle = ({n for n in row if n} for row in ticket.card[:2])
    assert ticket.marked - middle == {sorted(top)[1], max(top)}
    assert (len(ticket.marked & middle), len(ticket.squares)) == (1, 15)
    table.call_until_a_card_wins()
    table.click(BINGO)
    table.until(lambda view: view.stage == 1)
    assert table.hall.information.text() == "BINGO! You won! Play goes on, for: Full house."
    assert table.hall.rack.cards[0] is ticket and table.hall.winners.isVisible()
    table.call(1)
    assert table.hall.board.isVisible() and not table.hall.winners.isVisible()


def test_it_opens_within_its_screen_and_has_help(table):
    room = table.window.screen().availableSize()
    assert table.window.height() <= room.height() - 50 and table.window.width() < room.width()
    table.press("F1")
    assert "A false call is a warning." in top_dialog(table.window).page.toPlainText()
