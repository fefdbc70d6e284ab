"""What more than one of bingo's windows shows."""
