"""Exact figures, simulation, tuning and reports. No Qt. Private."""
