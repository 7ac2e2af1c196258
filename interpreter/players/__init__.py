"""Front ends for people. They draw from views and decisions alone."""
