"""One line as a trait, an ability, a condition, a pool, a spell or a fact."""
