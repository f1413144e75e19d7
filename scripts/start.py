"""Sets up what is missing, then runs `grapple-bridge` with the arguments given."""

from environment import enter

if __name__ == "__main__":
    enter(dev=False)

    from bridge.cli import main

    main()
