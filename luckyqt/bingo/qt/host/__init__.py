"""The host's window."""
