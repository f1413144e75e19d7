"""Keeps the map and the holds in agreement."""
