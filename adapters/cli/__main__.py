"""Lets `python -m adapters.cli` stand in for `mancala`."""

from adapters.cli.main import main

if __name__ == "__main__":
    main()
