"""Blueprints, guards and rendering."""
