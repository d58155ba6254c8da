"""Turns and days on the road: light, load, hazards and food."""
