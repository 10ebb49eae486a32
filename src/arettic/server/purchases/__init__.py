"""The purchase path: validate, hold, call, check, settle, deliver."""
