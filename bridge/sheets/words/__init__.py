"""What is read from names and descriptions, where a sheet has no field for it."""
