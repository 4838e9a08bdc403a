"""Search, lookup and the indexes behind them."""
