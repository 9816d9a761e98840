"""The entry of every Snakemake rule: run_job.py SPEC THREADS LOG."""

import gc
import json
import os
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from parwis.plugins import describe


def main(spec_text: str, threads: str, log: str) -> None:
    # Threaded linear algebra adds in another order, and results must not depend on the cores.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    gc.set_threshold(200_000)  # most jobs are short, and collecting slows their imports
    spec = json.loads(spec_text)
    warnings.showwarning = lambda text, *_: print(f"warning: {text}", file=sys.stderr)
    if "source" in spec and not spec["source"].get("downloaded"):
        warnings.simplefilter("ignore", UserWarning)  # planning has already shown them
    try:
        import_module(f"parwis.{spec['step']}").run(spec, int(threads))
        gc.freeze()  # likewise on the way out
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        message = f"error: {spec['title']}: {describe(error)}"
        with suppress(OSError):
            Path(log).write_text(f"{message}\n", encoding="utf-8")
        sys.exit(message)


if __name__ == "__main__":
    main(*sys.argv[1:])
