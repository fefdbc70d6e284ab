import pytest

from helpers.language import write_catalogue
from luckyqt.language import use_languages


@pytest.fixture
def speak(tmp_path, monkeypatch):
    """Installs a catalogue as LuckyQt's own, and chooses it here and in any new process."""
    folder = tmp_path / "translations"

    def install(language, translations):
        path = write_catalogue(folder, language, translations)
        monkeypatch.setenv("LANGUAGE", language)
        use_languages([language])
        return path

    monkeypatch.setenv("LUCKYQT_TRANSLATIONS", str(folder))
    monkeypatch.setattr("luckyqt.language.texts._OWN_FOLDER", folder)
    yield install
    use_languages([])
