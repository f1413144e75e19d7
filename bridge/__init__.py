"""The program on the DM's computer: server, storage, sheet readers and command line.

This package is private. What is public is listed in docs/architecture.md.
"""

__all__: list[str] = []
