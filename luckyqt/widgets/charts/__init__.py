"""Charts of a report's plots."""
