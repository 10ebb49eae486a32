"""Simulated vendors and DNS on loopback, for the demo, tests and benchmarks."""
