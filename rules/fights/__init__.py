"""Attacks and the Fray die."""
