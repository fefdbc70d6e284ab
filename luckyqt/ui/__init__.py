"""The windows. Private, but for what `luckyqt.cabinet` exports."""
