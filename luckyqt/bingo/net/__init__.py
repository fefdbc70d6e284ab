"""Bingo over WebSockets: the host's server, the player's client, and their messages."""
