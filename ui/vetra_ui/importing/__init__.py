"""Loading files."""
