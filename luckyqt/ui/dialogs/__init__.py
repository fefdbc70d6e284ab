"""The dialogs. They use the system palette, so they follow its light or dark theme.

`openers` is the way in.
"""
