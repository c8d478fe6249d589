"""How close two texts are, and how much editing lies between them. Pure functions of plain values."""
