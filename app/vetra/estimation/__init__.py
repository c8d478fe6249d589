"""Predicted quality and meaning match: pure functions of texts, ratings and embeddings."""
