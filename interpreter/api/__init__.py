"""The public Python API. `interpreter` exports its names."""
