"""What people type and save, read into checked values."""
