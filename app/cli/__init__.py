"""The `castlefall` command."""

import sys
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    if sys.platform == "win32":
        print("castlefall: Castlefall does not run on Windows itself. Use WSL or Docker.", file=sys.stderr)
        return 1
    from app.cli.commands import run  # Only now, since it needs modules that Windows lacks.

    return run(arguments)
