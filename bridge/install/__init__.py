"""The DM's own computer: Foundry's folders, starting at log-in, and checking the set-up."""


class SetUpError(Exception):
    """Its message is for the DM: the cause and the cure."""
