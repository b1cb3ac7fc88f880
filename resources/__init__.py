"""Examples, lessons, translations and icons."""
