"""One machine on screen: its parts, and what wires them to the engine."""
