"""The zip for Windows, which needs nothing installed."""
