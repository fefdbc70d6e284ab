"""Admin ▸ Odds."""
