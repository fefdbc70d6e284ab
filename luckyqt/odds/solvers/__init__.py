"""The ways to work out a paytable's odds. `solver` says what each has to offer."""
