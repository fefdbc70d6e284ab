"""Printing paper cards and checking them, through the host's window."""

import re

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QMessageBox

from helpers.bingo import winning_squares
from helpers.bingo_windows import call_balls
from helpers.gui import button, click, save_as, top_dialog
from luckyqt.bingo.cards.paper import paper_card
from luckyqt.bingo.qt.paper import pdf
from luckyqt.bingo.qt.paper.check_dialog import CheckDialog
from luckyqt.bingo.qt.paper.pdf import Sheet, draw_page, write_cards
from luckyqt.storage.files import StorageError
from luckyqt.storage.settings import SettingsFile

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def enter(qtbot, dialog, *texts):
    for text in texts:
        qtbot.keyClicks(dialog.focusWidget(), str(text))
        qtbot.keyClick(dialog.focusWidget(), Key.Key_Return)


def open_check(qtbot, window):
    click(qtbot, button(window, "Check Card"))
    qtbot.waitUntil(lambda: window.view.mode == "paper")
    return top_dialog(window)


@pytest.fixture
def printed():
    SettingsFile().change(bingo_set_code="ABC", bingo_printed={"ABC/75": "1-40"})


def test_paper_cards_are_checked_named_and_share_a_win(qtbot, window):
    call_balls(qtbot, window, 40)
    wins = {n: winning_squares(paper_card("ABC", n), window.view.balls) for n in range(1, 500)}
    loser, winners = next(n for n in wins if not wins[n]), [n for n in wins if wins[n]]
    dialog = open_check(qtbot, window)
    enter(qtbot, dialog, "abc", "1-499")  # As for a set that 1.0 printed, and did not record.
    for number in (loser, *winners[:2]):
        enter(qtbot, dialog, number)
        assert dialog.rack.cards[0].card == paper_card("ABC", number)
        assert ("has not won" in dialog.verdict.text()) == (number == loser)
    listed = f"Bingo on paper, not yet claimed: {winners[2]}, {winners[3]}, "
    qtbot.waitUntil(lambda: len(window.view.paper_winners) == 2)
    assert listed in dialog.news.text() and listed in window.stage.players.accessibleDescription()
    qtbot.keyClicks(dialog.holder, "Table 9")
    click(qtbot, button(dialog, "Declare 2 Winners"))
    qtbot.waitUntil(lambda: window.view.result is not None)
    assert f"Card {winners[0]}, Table 9 (card {winners[1]})" in window.stage.information.text()
    click(qtbot, button(window, "Next Winner"))
    assert window.stage.winner.cards[0].card == paper_card("ABC", winners[1])
    stored = SettingsFile().current
    assert (stored.bingo_set_code, stored.bingo_printed) == ("ABC", {"ABC/75": "1-499"})


def test_a_card_that_was_never_printed_does_not_win_and_a_wrong_one_comes_off(
    qtbot, printed, window
):
    call_balls(qtbot, window, 74)
    dialog = open_check(qtbot, window)
    enter(qtbot, dialog, 112)
    assert (dialog.verdict.text(), dialog.list.count()) == ("Card 112 was never printed.", 0)
    enter(qtbot, dialog, 12, 21)
    click(qtbot, button(dialog, "Take Off the List"))
    click(qtbot, button(dialog, "Declare Winner"))
    qtbot.waitUntil(lambda: window.view.result is not None)
    assert [winner.name for winner in window.view.result.winners] == ["Card 12"]


def test_a_claim_during_a_check_shares_the_win(qtbot, printed, window, seat_guest):
    guest, views = seat_guest(window, "Table 4")
    call_balls(qtbot, window, 74)
    dialog = open_check(qtbot, window)
    enter(qtbot, dialog, 12)
    guest.claim(views[-1].cards[0])
    qtbot.waitUntil(lambda: "Claimed on a device: Table 4" in dialog.news.text())
    click(qtbot, button(dialog, "Declare 2 Winners"))
    qtbot.waitUntil(lambda: window.view.result is not None)
    assert [winner.name for winner in window.view.result.winners] == ["Table 4", "Card 12"]


def test_declare_first_checks_a_number_that_was_not_entered(qtbot, printed, window):
    call_balls(qtbot, window, 74)
    enter(qtbot, dialog := open_check(qtbot, window), 5)
    qtbot.keyClicks(dialog.number, "7")
    click(qtbot, button(dialog, "Declare Winner"))
    click(qtbot, button(dialog, "Declare 2 Winners"))
    qtbot.waitUntil(lambda: window.view.result is not None)
    assert len(window.view.result.winners) == 2


def test_a_claim_waits_for_a_shout_if_a_printed_card_has_won_too(
    qtbot, printed, open_host, seat_guest
):
    window = open_host(interval=3)
    guest, views = seat_guest(window, "Table 4")
    call_balls(qtbot, window, 74)
    guest.claim(views[-1].cards[0])
    qtbot.waitUntil(lambda: (window.view.phase, window.view.paused) == ("checking", True))
    assert "If a paper player has shouted too" in window.stage.information.text()


def test_a_second_check_leaves_a_declared_winner_in_the_win(qtbot, printed, open_host):
    window = open_host(interval=3)
    call_balls(qtbot, window, 74)
    enter(qtbot, dialog := open_check(qtbot, window), 5)
    click(qtbot, button(dialog, "Declare Winner"))
    qtbot.waitUntil(lambda: (window.view.phase, window.view.mode) == ("checking", "hand"))
    enter(qtbot, dialog := open_check(qtbot, window), 7)
    qtbot.keyClick(dialog, Key.Key_Escape)
    click(qtbot, button(top_dialog(window, QMessageBox), "Close"))
    qtbot.waitUntil(lambda: window.view.mode == "hand")
    assert [card.number for card in window.view.paper_winners] == [5]


def test_calling_resumes_after_a_check(qtbot, printed, window):
    call_balls(qtbot, window, 1)
    dialog = open_check(qtbot, window)
    enter(qtbot, dialog, 27)
    assert dialog.verdict.text() == "Card 27 has not won."
    qtbot.keyClick(dialog, Key.Key_Escape)
    qtbot.waitUntil(lambda: not window.view.paused)


def test_escape_asks_before_it_drops_winners(qtbot, printed, window):
    call_balls(qtbot, window, 74)
    enter(qtbot, dialog := open_check(qtbot, window), 27)
    qtbot.keyClick(dialog, Key.Key_Escape)
    assert top_dialog(window, CheckDialog) is dialog
    click(qtbot, button(top_dialog(window, QMessageBox), "Close"))
    qtbot.waitUntil(lambda: not window.view.paused)
    assert (window.view.phase, window.view.paper_winners) == ("calling", ())


@pytest.mark.parametrize(
    ("keys", "pages", "points", "recorded"),
    [
        ({}, 2, (595, 842), {"ABC/75": "1-45"}),
        ({"on_a_page": 1, "paper": 1}, 3, (792, 612), {"ABC/75": "1-45"}),
        ({"on_a_page": 2}, 5, (595, 842), {"ABC/75": "1-45"}),
        ({"variant": 1}, 5, (595, 842), {"ABC/75": "1-40", "ABC/90": "1-30"}),
    ],
)
def test_five_more_are_printed_and_recorded(
    qtbot, printed, window, tmp_path, keys, pages, points, recorded
):
    qtbot.keyClick(window, Key.Key_P, CTRL)
    dialog = top_dialog(window)
    dialog.paper.setCurrentIndex(0)
    for box, presses in keys.items():
        for _ in range(presses):
            qtbot.keyClick(getattr(dialog, box), Key.Key_Down)
    dialog.count.setValue(5)
    click(qtbot, button(dialog, "Save PDF…"))
    save_as(dialog, tmp_path / "cards.pdf")
    boxes = re.findall(rb"/MediaBox \[0 0 (\d+)\.?0* (\d+)", (tmp_path / "cards.pdf").read_bytes())
    assert [tuple(map(int, box)) for box in boxes] == [points] * pages
    assert SettingsFile().current.bingo_printed == recorded


def test_a_file_that_cannot_be_written_is_reported(qapp, tmp_path):
    with pytest.raises(StorageError, match="Could not write"):
        write_cards(tmp_path / "missing" / "cards.pdf", Sheet("ABC"), range(1, 2))


def page_of(sheet):
    image = QImage(420, 594, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        draw_page(painter, QRectF(image.rect()), sheet, range(7, 7 + sheet.cards_together))
    return image


@pytest.mark.parametrize("balls", [75, 90])
def test_a_page_has_its_title_and_numbers_in_the_size_and_ink_asked_for(qapp, monkeypatch, balls):
    def drawn(**looks):
        texts, inks = [], set()
        monkeypatch.setattr(
            pdf.painting, "draw_text", lambda _, at, *rest, **__: texts.append(rest)
        )
        monkeypatch.setattr(pdf.painting, "draw_wrapped", pdf.painting.draw_text)
        image = page_of(Sheet("ABC", balls, "A night", 1, **looks))
        inks |= {ink for _, _, ink, *_ in texts}
        return {text: pixels for text, pixels, *_ in texts}, inks, image.allGray()

    (usual, _, is_grey), card = drawn(), paper_card("ABC", 7, balls)
    numbers = {str(number) for row in card for number in row if number}
    assert numbers | {"A night", "Card 7", "Set ABC"} <= usual.keys() and not is_grey
    large, inks, is_grey = drawn(large_print=True, in_colour=False)
    assert all(large[number] > 1.3 * usual[number] for number in numbers)
    assert (inks, is_grey) == ({"black"}, True)
