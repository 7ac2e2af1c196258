"""The words of the studio that come from the server. The page's own are in its words.js."""

COPY = "my-{name}"
LEADS_OUTSIDE = "{file} is a link to a file outside the served folder, so it was not changed."
READ_ONLY = "{file} is read-only, so it was not changed."
NOT_UNICODE = (
    '{file} is not in Unicode, and cannot hold "{letter}". Take that out and save, then save the '
    "file as UTF-8 from a text editor. Your text is still here."
)
CANNOT_WRITE = "{file} could not be saved: {reason}. Your text is still here."
NOT_OFFERED = "That choice is not offered now."
EARLIER_COPY = "old-{name}"
