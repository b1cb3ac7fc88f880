"""What leaves the program as text or frames: CSV, LaTeX, a numpy script and GIF."""
