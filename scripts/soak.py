"""Plays against a real bridge under faults: headless, or with --browser through the module."""

import sys

from environment import enter

if __name__ == "__main__":
    enter(dev="--browser" in sys.argv)

    from tests.harness.soak import main

    main()
