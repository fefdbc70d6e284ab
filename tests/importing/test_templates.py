import re

import pytest

from luckyqt.odds.analysis import exact_return
from luckyqt.registry import Registry
from luckyqt.registry.templates import TEMPLATES, bundled_pictures, copy_template
from luckyqt.storage.files import StorageError
from luckyqt.storage.settings import SettingsFile


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda template: template.file.stem)
def test_a_template_loads_cleanly_and_has_its_stated_return(template, tmp_path):
    path = copy_template(template, tmp_path / "new")
    loaded = Registry(SettingsFile(saving=False)).load(str(path))
    paytable = loaded.paytable
    assert loaded.warnings == () and template.title and template.blurb
    shown = {symbol for reel in paytable.reels for symbol in reel.symbols}
    assert {paytable.symbols[symbol].image.name for symbol in shown} == {
        picture.name for picture in path.parent.glob("art/*")
    }
    stated = float(re.search(r"returns ([0-9.]+)%", path.read_text(encoding="utf-8"))[1])
    assert 92 < stated == round(100 * float(exact_return(paytable)), 1) < 97


def test_templates_can_share_a_folder_but_overwrite_nothing(tmp_path):
    paths = [copy_template(template, tmp_path) for template in TEMPLATES]
    paths[0].write_text("mine")
    with pytest.raises(StorageError, match="already exists"):
        copy_template(TEMPLATES[0], tmp_path)
    assert paths[0].read_text() == "mine"


def test_the_bundled_pictures_are_symbols_by_machine():
    pictures = bundled_pictures()
    assert len(pictures) == 8 and "cherry.svg" in [path.name for path in pictures["Lucky Sevens"]]
    paths = [path for own in pictures.values() for path in own]
    assert len({*paths}) == len(paths) and all(path.is_file() for path in paths)
    assert {"backdrop", "logo"}.isdisjoint(path.stem for path in paths)
