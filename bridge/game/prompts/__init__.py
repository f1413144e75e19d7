"""Questions that wait for a person: their words, and what each answer does."""
