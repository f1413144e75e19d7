"""What the bridge serves over plain HTTP, and the set-up steps on its page."""
