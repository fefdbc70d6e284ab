"""The dialogs. They take their colours from the window that they open over.

`openers` is the way in.
"""
