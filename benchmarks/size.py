"""The size of each library in a folder that holds a plain install, without Python's bytecode.

uv pip install -r pyproject.toml --target FOLDER --python-platform windows
python benchmarks/size.py FOLDER
"""

import sys
from importlib.metadata import distributions


def megabytes(library):
    files = [file.locate() for file in library.files if file.suffix != ".pyc"]
    return sum(file.stat().st_size for file in files if file.exists()) / 1e6


if __name__ == "__main__":
    sizes = {library.name: megabytes(library) for library in distributions(path=sys.argv[1:])}
    for name in sorted(sizes, key=sizes.get, reverse=True):
        print(f"{sizes[name]:7.1f} MB  {name}")
    print(f"{sum(sizes.values()):7.1f} MB  in all")
