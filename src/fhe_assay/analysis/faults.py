"""Words an exception in an exhibit's code as one line."""

import traceback
from pathlib import Path


def described(error: Exception, source: Path) -> str:
    """With the last line that ran beside `source`; no folder is named, as reports are shared."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).parent == source.parent]
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {' '.join(str(error).split())}{place}"
