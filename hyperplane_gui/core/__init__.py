"""The mathematics, in the book's symbols and in any dimension."""
