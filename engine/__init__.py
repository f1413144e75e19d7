"""The rules: a state and a move go in, events and the next state come out.

Rule ids (B1, D3, C6...) are those of docs/rules.md. This package is private to Grapple Bridge.
"""

__all__: list[str] = []
