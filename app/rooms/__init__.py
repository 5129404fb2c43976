"""The only writer: seats, play, scores and presence, and the hub that wakes waiting phones."""
