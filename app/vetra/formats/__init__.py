"""One reader or writer a format: files to plain values and back."""
