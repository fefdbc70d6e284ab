"""What the slot machine and bingo both draw with. Private, but for `Clock`."""
