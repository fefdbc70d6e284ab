"""The frozen app's console program."""

import multiprocessing

if __name__ == "__main__":
    # A worker process is this same program, and must turn off here.
    multiprocessing.freeze_support()

    from luckyqt.cli import main

    main()
