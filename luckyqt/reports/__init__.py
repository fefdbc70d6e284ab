"""The odds as tables, plots and PAR sheets. No Qt. Private."""
