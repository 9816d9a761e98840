"""Compose the Hydra config, check it, and cut it down to what the experiment uses."""

import json
import re
from pathlib import Path
from typing import Any

import hydra
from hydra.core.config_store import ConfigStore
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from parwis.catalogue import ALIASES, config_folders, group_files, read_yaml
from parwis.messages import printable, quote, unknown
from parwis.pipeline.schema import Config, Dataset

GROUPS = ("algorithm", "dataset")
# Spaces inside quotes and brackets do not end an override.
_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|[\[{](?:[^\[\]{}]|[\[{][^\[\]{}]*[\]}])*[\]}]|\S)+""")


def compose(overrides: str | list[str]) -> Config:
    words = _WORD.findall(overrides) if isinstance(overrides, str) else overrides
    tree = _hydra_tree([_for_hydra(word) for word in words])
    for group in GROUPS:
        defined = [name for name, entry in tree[group].items() if _is_defined(entry)]
        for name in set(tree[group]) - set(defined) - set(group_files(group)):
            raise unknown(group, name, defined)
    tree["dataset"] = {name: _inherited(name, tree["dataset"]) for name in tree["dataset"]}
    config = Config.check(tree)
    for word in words:  # a slip must not pass just because its algorithm is not being run
        if (found := re.match(r"\+*algorithm\.([^.=]+)\.", word)) and found[1] in config.algorithm:
            entry = config.algorithm[found[1]]
            firsts = {k: v[0] for k, v in entry.parameters.items() if isinstance(v, list) and v}
            entry.bound(f"algorithm.{found[1]}", firsts)
    return _selected(config)


def _is_defined(entry: Any) -> bool:
    return not isinstance(entry, dict) or bool({"function", "file", "based_on"} & set(entry))


def _for_hydra(word: str) -> str:
    key, equals, value = word.partition("=")
    if word.startswith("~"):
        return word
    if not equals:
        raise ValueError(f"override {quote(word)} should look like key=value")
    key = key.lstrip("+")
    if key == "experiment":
        if value not in group_files("experiment"):
            raise unknown("experiment", value, group_files("experiment"))
        return f"{key}={value}"
    if not value.startswith(("[", "{", '"', "'")) and value != "null":
        if key in ("data", "raw_dir") or key.startswith("read.") or key.endswith((".file", ".url")):
            value = json.dumps(value, ensure_ascii=False).replace("\\\\", "\\")
        elif "," in value:
            value = f"[{value}]"
    if key in GROUPS and not value.startswith("{"):
        key += "s"
    # Hydra may add any key: the schema then refuses an unknown one, and lists the valid ones.
    return f"++{key}={value}"


def _hydra_tree(overrides: list[str]) -> dict[str, Any]:
    keys = {override.lstrip("+").partition("=")[0] for override in overrides}
    if "data" in keys and "experiment" not in keys:
        overrides = ["experiment=own", *overrides]
    shipped, *own = config_folders()
    for path in (shipped / "config.yaml", *group_files("experiment").values()):
        read_yaml(path)  # names the file and line of a syntax error, which Hydra does not
    catalogue = {g: {name: read_yaml(f) for name, f in group_files(g).items()} for g in GROUPS}
    search = f"hydra.searchpath={json.dumps([f'file://{f}' for f in own], ensure_ascii=False)}"
    try:
        ConfigStore.instance().store("catalogue", catalogue)
        with hydra.initialize_config_dir(str(shipped), version_base="1.3"):
            tree = hydra.compose("config", [*overrides, search], return_hydra_config=True)
        experiment = tree.hydra.runtime.choices.experiment
        OmegaConf.set_struct(tree, False)
        del tree["hydra"]
        resolved: Any = OmegaConf.to_container(tree, resolve=True, throw_on_missing=True)
    except (HydraException, OmegaConfBaseException) as error:
        override = getattr(error, "override", "").lstrip("+")
        reason = printable(str(error).strip().split("\n")[0].replace("++", ""))
        raise ValueError(f"override {quote(override)}: {reason}" if override else reason) from None
    if "datasets" in keys:
        resolved["raw_datasets"] = None
    return dict(resolved, name=resolved["name"] or experiment)


def _inherited(name: str, datasets: dict[str, Any], lineage: tuple[str, ...] = ()) -> Any:
    entry = datasets[name]
    if not isinstance(entry, dict) or (parent := entry.get("based_on")) is None:
        return entry
    others = [other for other in datasets if other not in (name, *lineage)]
    if parent not in others:
        raise ValueError(f"dataset.{name}.based_on: {unknown('data set', parent, others)}")
    return _inherited(parent, datasets, (name, *lineage)) | {"label": None} | entry


def _selected(config: Config) -> Config:
    source = config.source or ("raw" if config.raw_dir else "embedded")
    if source == "embedded" and config.raw_dir:
        raise ValueError("raw_dir has no effect with source=embedded")
    algorithms = list(dict.fromkeys(ALIASES.get(name, name) for name in config.algorithms))
    left_out = [name for entry in config.dataset.values() for name in entry.without]
    figures = {name: figure for name, figure in config.figures.items() if figure is not None}
    for name in (*algorithms, *left_out, *(n for f in figures.values() for n in f.without)):
        if name not in config.algorithm:
            raise unknown("algorithm", name, config.algorithm)

    def resolved(name: str) -> str:
        if name not in config.dataset:
            raise unknown("data set", name, config.dataset)
        return (config.dataset[name].stand_in if source == "embedded" else None) or name

    if config.data:
        datasets = _own_files(config)
    else:
        names = (config.raw_datasets if source == "raw" else None) or config.datasets
        datasets = {resolved(name): config.dataset[resolved(name)] for name in names}
    if not datasets:
        raise ValueError(f"experiment {config.name} needs data=FILE or datasets=[NAME]")
    for name, figure in figures.items():
        if figure.datasets is not None:
            # A user's file that is called like one of ours takes its place in the figures.
            shown = [n if n in datasets else resolved(n) for n in figure.datasets]
            figures[name] = figure.model_copy(update={"datasets": shown})
    needed = {entry.download for entry in datasets.values() if entry.download and source == "raw"}
    for name in needed - set(config.download):
        raise unknown("download", name, config.download)
    return config.model_copy(
        update={
            "source": source,
            "algorithms": algorithms,
            "algorithm": {name: config.algorithm[name] for name in algorithms},
            "datasets": list(datasets),
            "dataset": datasets,
            "figures": figures,
            "download": {name: config.download[name] for name in sorted(needed)},
        }
    )


def _own_files(config: Config) -> dict[str, Dataset]:
    datasets = {}
    for given in (Path(name).expanduser() for name in config.data or ()):
        inside = sorted(p for p in given.glob("[!.]*") if p.is_file()) if given.is_dir() else None
        for path in [given] if inside is None else inside:
            if not path.is_file():
                raise ValueError(f"{path}: no such file")
            name = Path(re.sub(r"\.(gz|bz2|xz|zip)$", "", path.name)).stem
            if name in datasets:
                raise ValueError(f"data: two files would both be called {quote(name)}; rename one")
            datasets[name] = Dataset(file=str(path), read=config.read)
    return datasets
