"""Brings every catalogue up to date with the English. See docs/languages.md."""

from environment import enter

if __name__ == "__main__":
    enter(dev=True)

    from schemas.catalogue import main

    main()
