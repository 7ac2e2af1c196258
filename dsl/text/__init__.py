"""Source text: reading it, places in it, spelling, and making it safe to print."""
