"""The rules of both games: pure functions over frozen data, using only the standard library."""
