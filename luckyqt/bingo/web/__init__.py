"""The page that guests play on from their phones, and the words on it."""
