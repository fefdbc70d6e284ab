"""What is shown over the reels between spins: big wins, and the opening and close of free spins."""
