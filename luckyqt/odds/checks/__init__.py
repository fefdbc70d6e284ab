"""Trying rules and features out: are they pure, and do their fast forms tell the truth?"""
