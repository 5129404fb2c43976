"""The only writer: seats, rounds, matches and presence, and the hub that wakes waiting phones. It names no game."""
