"""DA ratings, raters and spot checks."""
