"""Checks that learn each file's own habits and point out the lines that depart from them."""
