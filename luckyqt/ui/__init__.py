"""The slot machine's window. Private, but for what `luckyqt.cabinet` exports."""
