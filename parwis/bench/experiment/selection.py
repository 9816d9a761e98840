"""Cut a composed config down to the algorithms, data sets and downloads that it uses."""

import re
from pathlib import Path
from typing import Any

from omegaconf import DictConfig, OmegaConf

from parwis._util.catalogue import ALIASES, Algorithm, group_files, read_yaml
from parwis._util.messages import quote, unknown
from parwis.bench.experiment.schema import Config, Dataset


def resolved(value: Any) -> Any:
    if OmegaConf.is_config(value):
        return OmegaConf.to_container(value, resolve=True, throw_on_missing=True)
    return value


class Entries:
    """The algorithms and data sets on offer. Each is checked only when it is asked for."""

    def __init__(self, tree: DictConfig) -> None:
        self._tree = tree

    def algorithm(self, name: str) -> Algorithm:
        keys = self._inherited("algorithm", name)
        keys.pop("based_on", None)
        return Algorithm.check(keys, f"algorithm.{name}")

    def dataset(self, name: str) -> Dataset:
        return Dataset.check(self._inherited("dataset", name), f"dataset.{name}")

    def _inherited(self, group: str, name: str) -> dict[str, Any]:
        keys, lineage = self._keys(group, name), [name]
        parent = keys.get("based_on")
        while parent is not None:
            if parent in lineage:
                raise ValueError(f"{group}.{name}.based_on leads back to {parent}")
            lineage.append(parent)
            inherited = self._keys(group, parent)
            keys, parent = inherited | {"label": None} | keys, inherited.get("based_on")
        return keys

    def _keys(self, group: str, name: str) -> dict[str, Any]:
        defined = [
            key
            for key, entry in self._tree[group].items_ex(resolve=False)
            if isinstance(entry, DictConfig) and {"function", "file", "based_on"} & set(entry)
        ]
        if name in defined:
            return dict(resolved(self._tree[group][name]))
        if file := group_files(group).get(name):
            OmegaConf.create(read_yaml(file))  # raises what kept it out, if anything did
            raise ValueError(f"{file}: the key function is missing")
        raise unknown(group.replace("dataset", "data set"), name, defined)


def selected(config: Config, entries: Entries) -> Config:
    source = config.source or ("raw" if config.raw_dir else "embedded")
    if source == "embedded" and config.raw_dir:
        raise ValueError("raw_dir has no effect with source=embedded")
    names = [ALIASES.get(name, name) for name in config.algorithms]
    algorithms = {name: entries.algorithm(name) for name in names}

    def actual(name: str) -> str:
        return (entries.dataset(name).stand_in if source == "embedded" else None) or name

    if config.data:
        datasets = _own_files(config)
    else:
        names = (config.raw_datasets if source == "raw" else None) or config.datasets
        datasets = {name: entries.dataset(name) for name in map(actual, names)}
    if not datasets:
        raise ValueError(f"experiment {config.name} needs data=FILE or datasets=[NAME]")

    figures = {name: figure for name, figure in config.figures.items() if figure is not None}
    for name, figure in figures.items():
        if figure.datasets is not None:
            # A user's file that is called like one of ours takes its place in the figures.
            shown = [n if n in datasets else actual(n) for n in figure.datasets]
            figures[name] = figure.model_copy(update={"datasets": shown})
    reference = config.reference and ALIASES.get(config.reference, config.reference)
    if reference and reference not in algorithms:  # it runs, though the list leaves it out
        algorithms = {reference: entries.algorithm(reference)} | algorithms
    table = config.table
    if table.datasets is not None:
        shown = [name if name in datasets else actual(name) for name in table.datasets]
        table = table.model_copy(update={"datasets": shown})
    if table.tune_on:
        tuning = [name if name in datasets else actual(name) for name in table.tune_on]
        table = table.model_copy(update={"tune_on": tuning})
    left_out = [holder.without for holder in datasets.values()]
    for name in set().union(*left_out, *(figure.without for figure in figures.values())):
        entries.algorithm(name)

    needed = {entry.download for entry in datasets.values() if entry.download and source == "raw"}
    for name in needed - set(config.download):
        raise unknown("download", name, config.download)
    return config.model_copy(
        update={
            "source": source,
            "algorithms": list(algorithms),
            "algorithm": algorithms,
            "datasets": list(datasets),
            "dataset": datasets,
            "figures": figures,
            "reference": reference,
            "table": table,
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
