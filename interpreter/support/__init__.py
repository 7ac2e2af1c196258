"""Services that know nothing of games: writing files, progress, and the pool of workers."""
