"""Networked bingo: its rules, its host and player, and their windows. Private."""
