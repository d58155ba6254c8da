"""Heroes as typed text: one reader for fields, pasted heroes and files, and its writer."""

from rules.notation.fields import read_condition, read_trait, read_traits, read_two_weapons

__all__ = ["read_condition", "read_trait", "read_traits", "read_two_weapons"]
