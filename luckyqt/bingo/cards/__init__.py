"""Cards of both variants, dealt or printed, and the patterns that win on them."""
