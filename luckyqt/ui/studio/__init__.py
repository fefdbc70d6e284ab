"""The Studio, in which machines are made."""
