"""Reports as plain values in, self-contained documents out."""
