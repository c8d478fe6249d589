"""Scores, raters and spot checks."""
