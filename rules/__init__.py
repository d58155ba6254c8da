"""The game: frozen values and pure functions, with no web framework behind them."""
