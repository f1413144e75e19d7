"""The DM's own computer: Foundry's folders, starting at log-in, and checking the set-up."""


class SetUpError(Exception):
    """Trouble with the set-up. The message gives the DM its cause and its cure."""
