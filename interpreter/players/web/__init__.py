"""The table server, at which people play from their browsers.

`http` imports `tables`, which imports `storage`. All three use `messages` and `refusals`. The
browser's pages are in `static`.
"""
