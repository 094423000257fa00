"""What a sheet's game shows."""
