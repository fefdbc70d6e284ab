"""The lab's experiments as charts and plain words. Workers import this, and so it has no Qt."""
