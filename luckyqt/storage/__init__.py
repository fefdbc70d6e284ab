"""All that is kept between runs: wallets, history and settings. Private."""
