"""What sets a table of weights apart from one of strips."""
