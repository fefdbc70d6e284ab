"""Printing paper cards, and checking them."""
