"""Translation, numbers as text, and formulas."""
