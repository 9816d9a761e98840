"""`parwis reproduce`: Snakemake on the workflow that ships with the package."""

import json
import re
from pathlib import Path

import snakemake.cli
import yaml

from parwis._util.paths import WORKFLOW
from parwis.bench.experiment.schema import Config, words_of
from parwis.bench.pipeline.request import Request

_OVERRIDE = re.compile(r"~.+|\+*(\w+)[^=/]*=.*", re.S)
_TAKES_PAIRS = re.compile(r"--(set-.*|.*resources.*|res|groups|group-components|batch)")
_MOVES = re.compile(r"-d.*|--directory(=.*)?")
_SETS_CORES = re.compile(r"-[a-z]*[cj]\w*|--(cores|jobs|profile)(=.*)?")


def run_workflow(words: list[str]) -> None:
    overrides, flags = _sorted_out(words)
    if any(map(_MOVES.fullmatch, flags)):
        overrides = list(map(_from_here, overrides))
    own = ["--config", Request(overrides, {}).as_argument(), "--workflow-profile", "none"]
    # As flags, because Snakemake announces a profile before our one line on a bad override.
    defaults = yaml.safe_load((WORKFLOW / "profiles/default/config.yaml").read_bytes())
    own += [f"--{key}" if value is True else f"--{key}={value}" for key, value in defaults.items()]
    if not any(map(_SETS_CORES.fullmatch, flags)):
        own += ["--cores", "all"]
    snakemake.cli.main([*own, "--snakefile", str(WORKFLOW / "Snakefile"), *flags])


def _sorted_out(words: list[str]) -> tuple[list[str], list[str]]:
    """Tell Hydra's overrides from Snakemake's flags and targets."""
    overrides, flags, last_flag = list[str](), list[str](), ""
    for word in words:
        override = _OVERRIDE.fullmatch(word)
        is_our_key = override and override[1] in (*Config.model_fields, "experiment", None)
        if word.startswith("overrides="):
            overrides += words_of(word.removeprefix("overrides="))
        elif override and (is_our_key or not _TAKES_PAIRS.fullmatch(last_flag)):
            overrides.append(word)
        elif word.startswith("--profile=") or flags[-1:] == ["--profile"]:
            prefix = "--profile=" if word.startswith("--profile=") else ""
            flags.append(prefix + _profile(word.removeprefix(prefix)))
        elif word not in ("--config", "-C"):
            flags.append(word)
        last_flag = word if word.startswith("-") else last_flag
    return overrides, flags


def _profile(name: str) -> str:
    shipped = WORKFLOW / "profiles" / name
    return str(shipped) if shipped.exists() and not Path(name).exists() else name


def _from_here(override: str) -> str:
    """Snakemake is about to change its folder, and these files were named from this one."""
    key, _, value = override.partition("=")
    if key not in ("data", "raw_dir", "prior"):
        return override
    is_list = value.startswith("[")
    names = [name.strip(" '\"") for name in (value[1:-1].split(",") if is_list else [value])]
    found = [
        json.dumps(str(Path(name).absolute()), ensure_ascii=False) if Path(name).exists() else name
        for name in names
    ]
    return f"{key}=[{','.join(found)}]" if is_list else f"{key}={found[0]}"
