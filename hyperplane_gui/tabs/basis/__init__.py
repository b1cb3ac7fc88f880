"""The Basis functions tab."""
