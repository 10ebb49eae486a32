"""Speed, as ratios within one run. docs/benchmarks.md gives the method and the figures."""
