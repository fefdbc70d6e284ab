"""From the keys of a paytable file to a `Paytable`, or to all of its problems."""
