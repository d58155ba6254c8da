"""What others may see of a hero, and each way of sending it."""
