"""Method = model + strategy + algorithm: losses, objectives and ways to minimise them."""
