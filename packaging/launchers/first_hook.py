"""PyInstaller runs this before its own hooks, which overwrite some of the user's variables."""

import users_environment  # noqa: F401
