"""Where the package and the workflow's files are."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent
# A wheel carries the Snakefile and its folders inside the package; a checkout has them beside it.
WORKFLOW = PACKAGE / "workflow" if (PACKAGE / "workflow").is_dir() else PACKAGE.parent


def locate(name: str) -> Path:
    """Find a file that a YAML names: the current folder first, then what parwis ships."""
    path = Path(name).expanduser()
    places = [path, WORKFLOW / path]
    if path.parts[:1] == ("parwis",):  # the copy that is loaded, even inside a clone of another
        places.insert(0, PACKAGE.parent / path)
    for place in places:
        if place.exists():
            return place.absolute()
    raise ValueError(f"{name}: no such file")
