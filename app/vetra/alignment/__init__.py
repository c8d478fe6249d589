"""Which delivered line translates which source line, judged without knowing either language."""
