"""Changing a paytable until it has the odds that are asked for."""
