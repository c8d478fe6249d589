"""Direct Assessment: ratings, raters and samples, as pure functions of plain values."""
