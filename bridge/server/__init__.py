"""The sockets: who is let in, which of them controls a table, and the page."""

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 30777
SOCKET_PATH = "/ws"
