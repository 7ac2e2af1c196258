"""What a traced game keeps beside its state: the log, and what each seat knows."""
