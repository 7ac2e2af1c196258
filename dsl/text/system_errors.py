"""The usual reasons for which the system refuses a file or a port. It gives them in English."""

from dsl.languages import translatable

REASONS = {
    "EACCES": "Permission denied",
    "EPERM": "Operation not permitted",
    "ENOENT": "No such file or directory",
    "EEXIST": "File exists",
    "EISDIR": "Is a directory",
    "ENOTDIR": "Not a directory",
    "ENAMETOOLONG": "File name too long",
    "ELOOP": "Too many levels of symbolic links",
    "ENOSPC": "No space left on device",
    "EDQUOT": "Disk quota exceeded",
    "EFBIG": "File too large",
    "EROFS": "Read-only file system",
    "EIO": "Input/output error",
    "EBUSY": "Device or resource busy",
    "EMFILE": "Too many open files",
    "ENOMEM": "Cannot allocate memory",
    "EAGAIN": "Resource temporarily unavailable",
    "EINVAL": "Invalid argument",
    "EADDRINUSE": "Address already in use",
    "EADDRNOTAVAIL": "Cannot assign requested address",
}

translatable(__name__)
