"""The dialogs. They use the system palette, so they follow its light or dark theme.

Each is imported where it is opened, which keeps it out of the time to the first window.
"""
