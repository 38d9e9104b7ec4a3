"""Why the system refused a file. Python has the system's own words only in English."""

import errno
import sys

from ramita.messages.message import _


def reason_for(error: OSError) -> str:
    if sys.platform == "win32" and error.errno == errno.EACCES:
        return _("Permission denied. If it is open in Excel or another program, close it")
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename:
        return _("Windows allows none of {characters} in a name", characters='< > : " | ? *')
    known = {
        errno.EACCES: _("Permission denied"),
        errno.EBADF: _("Standard output is closed"),
        errno.EDQUOT: _("Disk quota exceeded"),
        errno.EFBIG: _("File too large"),
        errno.EISDIR: _("Is a directory"),
        errno.ENAMETOOLONG: _("File name too long"),
        errno.ENOENT: _("No such file or directory"),
        errno.ENOMEM: _("Not enough memory"),
        errno.ENOSPC: _("No space left on device"),
        errno.ENOTDIR: _("Not a directory"),
        errno.EPERM: _("Operation not permitted"),
        errno.EROFS: _("Read-only file system"),
    }
    return known.get(error.errno or 0) or error.strerror or str(error)
