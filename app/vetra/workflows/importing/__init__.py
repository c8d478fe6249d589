"""Loading deliveries, with their sources, engine outputs and scores."""
