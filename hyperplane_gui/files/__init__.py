"""Tables and worksheets on disk."""
