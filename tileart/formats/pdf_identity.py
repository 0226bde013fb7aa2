"""A PDF's identity, by which viewers and presses tell it from others.

It is a hash of the finished file, so two documents differ, and one document has the same bytes on every run.
"""

import hashlib
import re
import uuid
from typing import BinaryIO

BLANK_IDENTITY = f"uuid:{uuid.UUID(int=0)}"
"""What stands in XMP metadata until the file is finished."""
_IN_METADATA = re.compile(rb"<xmpMM:(?:Document|Instance)ID>uuid:(%b)<" % str(uuid.UUID(int=0)).encode())
_IN_TRAILER = re.compile(rb"<([0-9a-f]{32})>")


def write_with_identity(pdf: bytes, file: BinaryIO) -> None:
    """Write a finished PDF with its identity in the trailer's `/ID`, and in its XMP metadata if it has any.

    Each takes the place of as many bytes, so the file's table of offsets stays true.
    """
    identity = uuid.UUID(bytes=hashlib.sha256(pdf).digest()[:16], version=5)
    changes = [(match.span(1), str(identity)) for match in _IN_METADATA.finditer(pdf)]
    changes += [(match.span(1), identity.hex) for match in _IN_TRAILER.finditer(pdf, pdf.rindex(b"trailer"))]
    # The parts are written from a view, since a poster's file is too large to copy lightly.
    whole = memoryview(pdf)
    written = 0
    for (start, end), text in changes:
        file.write(whole[written:start])
        file.write(text.encode())
        written = end
    file.write(whole[written:])
