"""Everything Vetra does, without Qt."""
