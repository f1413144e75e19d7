"""Plays fights against a real bridge under faults, and counts what is lost or doubled."""

from environment import enter

if __name__ == "__main__":
    enter(dev=False)

    from harness.soak import main

    main()
