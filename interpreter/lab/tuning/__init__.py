"""A rulebook, some things to vary and some aims in; the best values, confirmed afresh, out."""
