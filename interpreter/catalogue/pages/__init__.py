"""The words of the pages. The server sends them as /catalogues.js, for static/words.js to read.

There, a text with fields is a function. It takes an object, or the value of its only field. A list
is joined with "and", and its length is the count of a plural.
"""
