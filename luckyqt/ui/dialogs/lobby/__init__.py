"""The lobby of machines, and the dialogs that export and install them."""
