import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from helpers.gui import Rigged, click
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile
from luckyqt.testing import open_window
from luckyqt.widgets.painting import Layer

NAMES = [f"s{n}" for n in range(64)]


def crowded(kind="lines", counts=(3, 4, 5), rows=1, first_pay=1_000):
    """Each pay differs from all others."""
    pays = {
        name: {count: first_pay + 100 * place + count for count in counts}
        for place, name in enumerate(NAMES)
    }
    text = f"format = 2\nrows = {rows}\nreels = {[NAMES] * 5}\n[[rules]]\nkind = '{kind}'\n"
    text += "wild = 's0'\n"
    text += "".join(f"pays.{s}.{n} = {pay}\n" for s, own in pays.items() for n, pay in own.items())
    return text, {f"{pay:,}" for own in pays.values() for pay in own.values()}


def small_window(qtbot, name, **options):
    player = open_window(qtbot, str(name), **options)
    player.window.resize(800, 600)
    player.advance(0.1)
    return player, player.window.session.screen.pays


@pytest.fixture
def written(monkeypatch):
    """Gives each text in a fresh painting of the panel, with its size and where its ink is."""
    texts, draw = [], QPainter.drawText

    def note(painter, box, flags, text):
        ink = QFontMetricsF(painter.font()).boundingRect(QRectF(box), int(flags), text)
        texts.append((text, painter.font().pixelSize(), ink))
        draw(painter, box, flags, text)

    def of(panel):
        panel.grab()  # The pictures of symbols, with their letters, are kept from here on.
        panel._kept_pages.clear()
        panel._any_page = Layer(lambda *where: panel._paint(panel.page, *where))
        texts.clear()
        with monkeypatch.context() as patch:
            patch.setattr(QPainter, "drawText", note)
            panel.grab()
        return [*texts]

    return of


@pytest.mark.parametrize("shape", [(), ("clusters", range(5, 14), 5, 999_000_000)])
def test_every_pay_of_64_symbols_is_on_some_page_and_can_be_read(qtbot, toml, written, shape):
    text, pays = crowded(*shape)
    (_, panel), seen = small_window(qtbot, toml(text)), []
    while not seen or panel.page:
        page = written(panel)
        assert min(pixels for _, pixels, _ in page) >= 10
        for own, _, ink in (item for item in page if item[0] in pays):
            assert QRectF(panel.rect()).contains(ink)
            others = (other for words, _, other in page if words != own)
            assert not any(ink.adjusted(0, 2, 0, -2).intersects(other) for other in others)
        seen += [words for words, _, _ in page]
        click(qtbot, panel)
    assert sorted(words for words in seen if words in pays) == sorted(pays)
    assert any(words.startswith("Page 2 of ") for words in seen)


def test_the_panel_turns_to_a_win_and_then_rests(qtbot, toml, written):
    player, panel = small_window(qtbot, toml(crowded()[0]), outcomes=Rigged("s60 s60 s60 s1 s2"))
    assert "7,003" not in [words for words, _, _ in written(panel)]
    player.press("B", "Space")
    player.finish_round()
    assert [words for words, _, _ in written(panel)].count("7,003") == 2  # Its row, and its lamp.
    player.advance(60)
    assert not player.window.session.clock.is_ticking


def test_the_arrows_and_the_tabs_lead_where_they_point(qtbot, toml, written):
    player, panel = small_window(qtbot, toml(crowded()[0]))
    player.press("P", "P")
    click(qtbot, panel, pos=QPoint(25, panel.height() - 14))
    assert panel.page == 1
    click(qtbot, panel, pos=QPoint(panel.width() - 30, 14))
    assert any("stands in for" in words for words, _, _ in written(panel))
    click(qtbot, panel, pos=QPoint(30, 14))
    assert panel.page == 0


def test_each_bundled_machine_has_all_its_pays_on_one_readable_page(qtbot, written):
    player, _ = small_window(qtbot, "lucky-sevens")
    for name in Registry(SettingsFile(saving=False), None, True).paytables:
        player.window.session.choose(name)
        player.advance(0.1)
        page = written(player.window.session.screen.pays)
        assert min(pixels for _, pixels, _ in page) >= 10, name
        assert not any(words.startswith("Page") or "…" in words for words, _, _ in page), name
