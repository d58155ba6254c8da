"""What is worked out from a hero: the budget, HP and AC, a roll's net and the load."""
