"""The one path from a user's table to a data set: `reading` makes a `Table`, and `selection` picks from it."""
