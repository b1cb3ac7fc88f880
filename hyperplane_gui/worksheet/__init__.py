"""The frozen state that is saved and undone, its pure edits, and the values derived from it."""
