"""`python -m golfcli`."""

import os
import sys

if __name__ == "__main__":
    # `-m` puts the current folder first on the path, where a json.py would replace Python's own.
    if not sys.flags.safe_path and sys.path[0] == os.getcwd():
        sys.path.append(sys.path.pop(0))

    from golfcli.cli.main import main

    main()
