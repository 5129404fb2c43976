"""A blueprint to a file, and nothing else."""
