"""Events and states put into words, for chat cards, the panel and the terminal alike."""
