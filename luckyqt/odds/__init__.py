"""The mathematics: exact figures, simulation and tuning. No Qt, files or processes. Private."""
