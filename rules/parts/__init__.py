"""What a hero is made of: traits, items, house rules and what the road tracks."""
