"""The only code that moves credits."""
