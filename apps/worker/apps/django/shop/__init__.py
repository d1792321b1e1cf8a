"""A small shop's models, shown by the unmodified Django admin."""
