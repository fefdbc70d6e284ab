"""The windows of bingo: the host's, the audience's and the player's."""
