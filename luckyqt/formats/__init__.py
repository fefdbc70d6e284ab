"""Paytable files and strip tables, to engine objects and back. Private."""
