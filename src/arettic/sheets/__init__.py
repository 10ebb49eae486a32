"""Lead sheets: read, match columns, write back."""
