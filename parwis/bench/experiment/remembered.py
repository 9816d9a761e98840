"""Keep the last composed config. Hydra would take a quarter of a run that has nothing to do."""

import hashlib
import pickle
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from parwis._util.atomic import replacing
from parwis._util.catalogue import config_folders
from parwis._util.digest import source_digest
from parwis.bench.experiment.schema import Config

FILE = Path(".snakemake/composed.pickle")


def config_for(overrides: list[str], settings: Mapping[str, Any]) -> Config:
    """Compose the config, unless the request, the YAML files and our code are as last time."""
    files = sorted(file for folder in config_folders() for file in folder.rglob("*.yaml"))
    contents = {file: file.read_bytes() for file in files if file.is_file()}
    sources = repr((overrides, settings, contents, source_digest(Path(__file__))))
    digest = hashlib.sha256(sources.encode()).digest()
    with suppress(OSError, pickle.PickleError, EOFError, ImportError):
        if (stored := FILE.read_bytes()).startswith(digest):
            config: Config = pickle.loads(stored.removeprefix(digest))
            return config

    from parwis.bench.experiment.compose import compose

    config = compose(overrides, settings)
    # An interpolation can read the environment, and `data` lists the files that are there now.
    if "${" not in sources and not config.data:
        with suppress(OSError), replacing(FILE) as scratch:
            scratch.write_bytes(digest + pickle.dumps(config))
    return config
