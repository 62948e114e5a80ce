"""Times farness beside Faiss and scikit-learn, on one thread.

Usage: main.py PATH_TO_THE_BRIDGE_LIBRARY PATTERN
"""

import sys

import faiss
import matrices
import searches
import sklearn
import sparse
import table_tool
from duel import Arena
from threadpoolctl import threadpool_info, threadpool_limits


def main() -> None:
    arena = Arena(bridge=sys.argv[1], pattern=sys.argv[2])
    threadpool_limits(1)
    kernels = {pool["architecture"] for pool in threadpool_info() if "architecture" in pool}
    print(
        f"scikit-learn {sklearn.__version__}, Faiss {faiss.__version__}, "
        f"BLAS kernel {', '.join(kernels)}"
    )
    matrices.run(arena)
    searches.run(arena)
    table_tool.run(arena)
    sparse.run(arena)


if __name__ == "__main__":
    main()
