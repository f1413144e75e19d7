"""The engine writes English templates, and the bridge translates and fills them.

{who} and {target} are names, {UPPER_CASE} is a rule's number, and a table option goes by its name.
"""


def N_(template: str) -> str:  # noqa: N802 - gettext's usual name
    """Mark a template for the catalogue, to be translated when it is shown."""
    return template
