"""The Studio's pages. Each shows some of a draft's keys, and their problems."""
