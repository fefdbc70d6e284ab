"""What a cabinet is, the tools lent to one, and the built-in cabinet of upright reels."""
