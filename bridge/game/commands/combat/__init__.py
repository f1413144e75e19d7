"""Ends rounds, and keeps each group in step with its combat tracker."""
