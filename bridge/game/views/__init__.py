"""What browsers are shown. Nothing here changes the state."""
