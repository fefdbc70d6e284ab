"""The frozen app's console program."""

import multiprocessing

import users_environment

if __name__ == "__main__":
    users_environment.restore()
    # A worker process is this same program, and must turn off here.
    multiprocessing.freeze_support()

    from luckyqt.cli import main

    main()
