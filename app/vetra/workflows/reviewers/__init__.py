"""Two reviewers, offline: handing deliveries to a colleague, and merging their work back."""
