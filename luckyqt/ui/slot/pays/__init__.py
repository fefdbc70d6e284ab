"""What a machine pays and how it plays: in words, and on the panel beside the reels."""
