"""DNS, and the one guarded way out to addresses that users choose."""
