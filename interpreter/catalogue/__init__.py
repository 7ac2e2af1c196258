"""All of the engine's own words, as `str.format` templates, so that they can be translated."""
