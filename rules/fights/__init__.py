"""Fights: attacks, the Fray die, foes, rounds, morale and the forecast."""
