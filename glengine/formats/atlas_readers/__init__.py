"""One reader for each atlas format, and what they share."""
