"""The messages between a GM's browser and the bridge. docs/protocol.md describes their order."""

VERSION = 1
SUPPORTED_VERSIONS = (1,)
MAX_MESSAGE_BYTES = 4 * 1024 * 1024
