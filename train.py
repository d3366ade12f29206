"""``python train.py …`` is ``b2m train …``."""

import sys

from b2m_torch.cli import main

if __name__ == "__main__":
    main(["train", *sys.argv[1:]], prog_name="b2m")
