"""Actions that make a draft, and reword or mark a hero."""
