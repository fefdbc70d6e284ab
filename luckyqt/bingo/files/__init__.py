"""What bingo keeps on the disk: evenings, programmes, patterns, results and settings."""
