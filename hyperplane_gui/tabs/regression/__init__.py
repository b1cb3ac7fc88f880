"""The Regression tab."""
