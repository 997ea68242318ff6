from multiprocessing import freeze_support

from game.cli.main import main

if __name__ == "__main__":
    # In the built folder, each of `simulate`'s workers is this same program, and must not run a command.
    freeze_support()
    raise SystemExit(main())
