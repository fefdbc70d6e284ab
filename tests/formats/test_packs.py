import os
import stat
import sys
import tempfile
import unicodedata
import zipfile
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import SMALL_GAME
from helpers.packs import FILES, RULES, SVG, files_in, load, pack, write, zip_up
from luckyqt import Paytable, PaytableError
from luckyqt.formats.packs.writing import write_pack
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile

MANIFEST = "luckyqt-pack.json"


@pytest.fixture
def sent(tmp_path, monkeypatch):
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    return tmp_path / "sent.luckyqt"


def refusal(path):
    with pytest.raises(PaytableError) as caught:
        load(path)
    assert str(caught.value).startswith(f"{path}: ")
    return str(caught.value)


def test_a_pack_has_the_files_as_they_are_and_always_the_same_bytes(tmp_path, sent):
    original = write(tmp_path / "a", FILES | {"notes.txt": "private"})
    loaded = load(pack(original, sent))
    assert files_in(loaded.paths[0].parent) == sorted(FILES)
    assert loaded.paths[0].read_bytes() == original.read_bytes()
    assert loaded.paytable.fingerprint == load(original).paytable.fingerprint
    assert (loaded.name, loaded.wallet_key) == (str(sent), f"game@{sent}")
    os.utime(elsewhere := write(tmp_path / "b"), (1e9, 1e9))
    for source in (elsewhere, sent):
        assert pack(source, tmp_path / "again.luckyqt").read_bytes() == sent.read_bytes()


@pytest.mark.parametrize("id", ["lucky-sevens", "fortune-wheel", "copper-canyon"])
def test_bundled_machines_pack_with_their_art(id, sent):
    old, loaded = load(id).paytable, load(pack(id, sent))
    new = loaded.paytable
    assert (new.id, new.name, new.fingerprint) == (old.id, old.name, old.fingerprint)
    assert loaded.warnings == ()
    for symbol, art in old.symbols.items():
        assert new.symbols[symbol].image.read_bytes() == art.image.read_bytes()


def test_a_machine_from_python_keeps_its_result_patterns_and_any_id(sent):
    usual = load("lucky-sevens").paytable
    made = Paytable(id="../a?", reels=usual.reels, rules=usual.rules, result_patterns=[[0, 1, 2]])
    write_pack(made, Registry(SettingsFile()).open(made).origin, sent)
    new = load(sent).paytable
    assert (new.id, new.result_patterns) == ("../a?", made.result_patterns)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_file_is_packed_under_the_name_that_the_paytable_uses(tmp_path, sent):
    text = f"reels = '.\\tables\\link.csv'\n{RULES}"
    file = write(tmp_path / "a", {"game.toml": text, "tables/real.csv": FILES["strips.csv"]})
    (tmp_path / "a/tables/link.csv").symlink_to("real.csv")
    assert len(load(pack(file, sent)).paytable.reels) == 3


@pytest.mark.parametrize(
    "rename",
    [
        lambda name: f"My Game/{name}",
        lambda name: f"./{name}",
        lambda name: f"top/{name}".replace("/", "\\"),
        lambda name: unicodedata.normalize("NFD", name),
        lambda name: name.replace("strips", "STRIPS"),
    ],
)
@pytest.mark.parametrize("manifest", [{}, {MANIFEST: '\ufeff{"version":1,"paytable":"game.toml"}'}])
def test_a_pack_that_was_zipped_by_hand_reads(sent, rename, manifest):
    files = FILES | manifest | {".DS_Store": "", "._game.toml": "\0", "old/game.toml": ""}
    files |= {"__init__.py": "raise SystemExit  # hookimpl", "Icon\r": "", "art/": ""}
    litter = {"__MACOSX/._game.toml": "\0"}
    loaded = load(zip_up(sent, {rename(name): text for name, text in files.items()} | litter))
    assert (loaded.paytable.id, files_in(loaded.paths[0].parent)) == ("game", sorted(FILES))


def test_the_finders_names_are_read_as_utf_8(sent):
    zip_up(sent, {name.replace("é", "@@"): text for name, text in FILES.items()})
    sent.write_bytes(sent.read_bytes().replace(b"art/@@", "art/é".encode()))
    assert load(sent).paytable.symbols["a"].image.name == "é.svg"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "outside") for name in ("../x", "a/../../x", "..\\x", "/x", "C:x", "C:\\x")),
        *(
            (name, "every system")
            for name in ("art/NUL.png", "com1", "x.", "x ", "ab:c", "x" * 300)
        ),
        *((name, "two of its") for name in ("strips.csv", "STRIPS.csv", "art", "strips.csv/x")),
    ],
)
def test_a_bad_name_refuses_the_pack_before_anything_is_written(tmp_path, sent, name, cause):
    assert cause in refusal(zip_up(sent, [*FILES.items(), (name, "x")]))
    assert files_in(tmp_path) == ["sent.luckyqt"]


def test_a_link_is_refused(sent):
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "is a link" in refusal(zip_up(sent, [*FILES.items(), (link, "..")]))


def test_a_table_named_as_code_is_neither_packed_nor_unpacked(tmp_path, sent):
    files = {"game.toml": f'reels = "strips.PY"\n{RULES}', "strips.PY": FILES["strips.csv"]}
    with pytest.raises(PaytableError, match="only data"):
        pack(write(tmp_path / "a", files), sent)
    assert not sent.exists()
    assert "only data" in refusal(zip_up(sent, files))
    assert not [*(tmp_path / "temp").rglob("*.PY")]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no .toml paytable"),
        ({"a.toml": SMALL_GAME, "b.toml": SMALL_GAME}, "one machine"),
        (FILES | {MANIFEST: '{"version": 2}'}, "newer LuckyQt"),
        (FILES | {MANIFEST: "[]"}, "is damaged"),
        (FILES | {MANIFEST: '{"version": 1, "paytable": "../game.toml"}'}, "outside"),
        (FILES | {MANIFEST: '{"version": 1, "paytable": "other.toml"}'}, "is missing"),
        ({"game.toml": FILES["game.toml"]}, "strips.csv: there is no such file"),
        ({"g.luckyqt": SMALL_GAME, MANIFEST: '{"version":1,"paytable":"g.luckyqt"}'}, "no .toml"),
        ({"game.toml": "reels = ["}, "syntax error"),
        ({"game.toml": SMALL_GAME.replace("lines", "liens")}, "needs the kind “liens”"),
        ({"game.toml": f'format = 2\n{SMALL_GAME}[[features]]\nkind = "glue"'}, "kind “glue”"),
        ({"game.toml": f'cabinet = "globe"\n{SMALL_GAME}'}, "needs the cabinet “globe”"),
        (FILES | {f"{n}": "" for n in range(1_000)}, "1,000 files"),
    ],
)
def test_each_mistake_is_named(sent, files, cause):
    assert cause in refusal(zip_up(sent, files))


def test_a_text_that_is_also_the_name_of_a_stray_file_does_no_harm(sent):
    files = {"game.toml": f'description = "setup.py"\n{SMALL_GAME}', "setup.py": ""}
    assert load(zip_up(sent, files)).paytable.description == "setup.py"


def test_a_zip_that_swells_is_refused_even_if_it_understates_its_size(tmp_path, sent):
    size = 51 * 1024**2
    data = zip_up(sent, FILES | {"strips.csv": bytes(size)}).read_bytes()
    assert "50 MB" in refusal(sent)
    sent.write_bytes(data.replace(size.to_bytes(4, "little"), (9).to_bytes(4, "little")))
    assert "damaged" in refusal(sent)
    assert "compression" in refusal(zip_up(tmp_path / "b.luckyqt", FILES, zipfile.ZIP_BZIP2))


def test_a_machine_over_the_limit_is_not_packed_and_the_old_file_stays(tmp_path, sent, monkeypatch):
    before = pack(file := write(tmp_path / "a"), sent).read_bytes()
    write(tmp_path / "a", {"art/é.svg": SVG + " " * 1024**2})
    monkeypatch.setattr("luckyqt.formats.packs.archive.MAX_MEGABYTES", 1)
    with pytest.raises(PaytableError, match="1 MB in all"):
        pack(file, sent)
    assert sent.read_bytes() == before


def test_warnings_name_the_pack(sent):
    (warning,) = load(zip_up(sent, {"a.toml": f'symbols.z.label = "Z"\n{SMALL_GAME}'})).warnings
    assert warning.startswith(f"{sent}: symbols.z")


def test_a_damaged_pack_reads_as_it_did_or_is_refused(tmp_path, sent):
    registry, numbers = Registry(SettingsFile()), count()
    data = pack(write(tmp_path / "a"), sent).read_bytes()
    fingerprint = registry.open(sent).paytable.fingerprint

    @settings(max_examples=150)
    @given(st.integers(0, len(data)), st.integers(0, 4), st.binary(max_size=4))
    def check(place, length, noise):
        path = tmp_path / f"{next(numbers)}.luckyqt"
        path.write_bytes(data[:place] + noise + data[place + length :])
        with suppress(PaytableError):
            assert registry.open(path).paytable.fingerprint == fingerprint

    check()
