"""One world's wrestling. A request is worked out in a transaction, committed, then told."""
