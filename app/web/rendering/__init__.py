"""From screens and sentences to HTML."""
