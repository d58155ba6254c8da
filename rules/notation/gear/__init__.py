"""Typed gear."""
