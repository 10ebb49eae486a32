"""Task types and their pass rules. Pure: no clock, network or database."""
