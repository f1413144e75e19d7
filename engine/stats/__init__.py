"""The numbers that a creature brings to a fight, and how each edition reads them."""
