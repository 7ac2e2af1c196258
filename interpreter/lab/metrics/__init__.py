"""The metrics of a playtest, and all the statistics behind them."""
