"""Small controls that the tabs share."""
