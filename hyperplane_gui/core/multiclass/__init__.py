"""More than two classes (PRML 4.1.2)."""
