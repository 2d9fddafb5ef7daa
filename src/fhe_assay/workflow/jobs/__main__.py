"""A job in a process of its own: `python -m fhe_assay.workflow.jobs PARENT WORD...`."""

import sys

from fhe_assay.system.lifetime import die_with_parent
from fhe_assay.workflow.jobs import stages

if __name__ == "__main__":
    die_with_parent(int(sys.argv[1]))
    sys.exit(stages.run(*sys.argv[2:]))
