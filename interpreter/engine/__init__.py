"""Runs compiled rules: the back ends, sessions, questions, the log and samples."""
