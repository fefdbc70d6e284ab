import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from luckyqt import SymbolArt
from luckyqt.cabinet import Sprites
from luckyqt.testing import open_window
from luckyqt.ui.slot.cabinets import tiles

NAMES = ["Voucher for the bookshop", "Voucher for the bakery"]
NESTED = '<svg viewBox="0 0 2 2"><svg><circle cx="1" cy="1" r="1" fill="red"/></svg></svg>'


@pytest.fixture
def lettered(monkeypatch):
    """The size of type and the text of each plaque that is drawn."""
    drawn, fitted = [], tiles._fitted

    def note(*arguments):
        font, flags, text = fitted(*arguments)
        drawn.append((font.pixelSize(), text))
        return font, flags, text

    monkeypatch.setattr(tiles, "_fitted", note)
    return drawn


@pytest.mark.parametrize(("side", "ratio"), [(40, 1), (700, 2)])
def test_users_art_is_drawn_where_qt_would_draw_nothing(qapp, toml, side, ratio):
    sprites = Sprites({"a": SymbolArt("a", toml(NESTED, "a.svg"))})
    image = sprites.pixmap("a", side, ratio).toImage()
    assert image.pixelColor(image.rect().center()) == QColor("red")
    assert (image.width(), image.pixelColor(0, 0).alpha()) == (side * ratio, 0)


def test_art_that_was_never_checked_loads_no_other_file_and_becomes_a_tile(qapp, toml):
    named = toml(NESTED, "named.svg")
    path = toml(
        f'<svg viewBox="0 0 2 2"><image width="2" height="2" href="{named}"/></svg>', "a.svg"
    )
    drawn, tile = (
        Sprites({"a": SymbolArt("a", image)}).pixmap("a", 64, 1) for image in (path, None)
    )
    assert drawn.toImage() == tile.toImage()


@pytest.mark.parametrize("cabinet", ["wheel", "reels"])
def test_long_names_are_whole_and_readable_in_a_small_window(qtbot, toml, lettered, cabinet):
    rules = f'[[rules]]\nkind = "lines"\npays."{NAMES[0]}" = {{ 1 = 1 }}\n[symbols."{NAMES[1]}"]'
    player = open_window(qtbot, toml(f'cabinet = "{cabinet}"\nreels = [{NAMES}]\n{rules}'))
    player.window.resize(800, 560)
    player.advance(0)
    lettered.clear()
    player.cabinet.context.sprites._cache.clear()
    player.cabinet.grab()
    assert {text for _, text in lettered} == {*NAMES}
    assert min(size for size, _ in lettered) >= 11


def test_names_too_long_for_any_type_keep_their_ends(qapp):
    shortened = [tiles._fitted(name, QRectF(0, 0, 36, 20), 9)[2] for name in NAMES]
    assert ["…" in text for text in shortened] == [True, True]
    assert [text[-3:] for text in shortened] == ["hop", "ery"]


def test_one_long_word_breaks_on_a_large_tile_rather_than_shrink_to_nothing(qapp):
    word = "Donaudampfschifffahrtsgesellschaft"
    font, _, text = tiles._fitted(word, QRectF(0, 0, 200, 120), 40)
    assert (text, font.pixelSize() >= 20) == (word, True)
