"""Words the reason of an OSError."""

import errno
import os

from dsl.text import system_errors


def os_reason(error: OSError) -> str:
    """The system's own reason is translated. One that we gave is already in the right language."""
    reason, number = error.strerror or str(error), error.errno or 0
    if number in errno.errorcode and reason == os.strerror(number):
        return system_errors.REASONS.get(errno.errorcode[number], reason)
    return reason
