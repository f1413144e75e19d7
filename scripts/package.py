"""Builds what a DM downloads. Run it with --help."""

from environment import enter

if __name__ == "__main__":
    enter(dev=True)

    from windows.command import main

    main()
