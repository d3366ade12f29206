"""``python align.py …`` is ``b2m align …``."""

import sys

from b2m_torch.cli import main

if __name__ == "__main__":
    main(["align", *sys.argv[1:]], prog_name="b2m")
