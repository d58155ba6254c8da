"""What all the rules stand on: frozen values, limits, typed fields and the terms of a sum."""
