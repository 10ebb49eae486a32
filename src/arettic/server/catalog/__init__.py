"""Tools as buyers see them: prices, pauses, published scores and ranking."""
