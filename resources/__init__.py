"""The icon, sounds and translations, installed as `luckyqt_resources`. Private."""
