"""One Foundry world's wrestling. A request is worked out on a draft, committed, then told."""
