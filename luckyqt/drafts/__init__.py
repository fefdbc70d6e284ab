"""A machine while it is edited in the Studio, with no Qt. An edit is a function of its keys."""
