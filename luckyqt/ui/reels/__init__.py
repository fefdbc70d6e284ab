"""The built-in cabinet: upright reels."""
