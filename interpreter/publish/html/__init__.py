"""Reports as HTML pages with charts. A page needs no script and no other file."""
