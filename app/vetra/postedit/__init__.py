"""Telling post-edited machine translation from translation made from scratch."""
