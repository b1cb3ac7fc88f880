"""The store, background jobs and the training player."""
