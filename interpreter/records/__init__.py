"""A traced game in, what a reader may know of it out, in words."""
