"""Source text, spans in it, the spelling of names, and making text safe to print."""
