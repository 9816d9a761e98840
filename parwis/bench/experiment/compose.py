"""Compose the config from the YAML files and the overrides, and cut it down to what it uses."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import hydra
import yaml
from hydra.core.config_store import ConfigStore
from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from parwis._util.catalogue import (
    ALIASES,
    Algorithm,
    config_folders,
    group_files,
    read_yaml,
    yaml_fault,
)
from parwis._util.messages import printable, quote, unknown
from parwis.bench.experiment.outputs import ANOMALIES
from parwis.bench.experiment.schema import Config, Dataset, words_of

GROUPS = ("algorithm", "dataset")
_OF_A_BUNDLE = ("experiment", "name", "source", "raw_dir")
_TEXTS = (".file", ".url", ".label", ".title", ".caption", ".color")  # they need no quotes


def compose_each(overrides: list[str], settings: Mapping[str, Any]) -> list[Config]:
    """Give the one experiment that is asked for, or each of those that its file lists."""
    given = dict(settings) | dict(word.lstrip("+").partition("=")[::2] for word in overrides)
    file = group_files("experiment").get(str(given.get("experiment")))
    if not file or "experiments" not in (bundle := read_yaml(file)):
        return [compose(overrides, settings)]
    for key in bundle.keys() - {"experiments", "raw_experiments", "name"}:
        raise ValueError(
            f"{file}: {key} cannot stand beside experiments; write it after each of them"
        )
    if given.get("source") not in (None, "embedded", "raw"):
        raise unknown("source", given["source"], ("embedded", "raw"))
    words = [word for word in overrides if word.lstrip("+").partition("=")[0] not in _OF_A_BUNDLE]
    keys = {key: value for key, value in settings.items() if key not in _OF_A_BUNDLE}
    parts: list[tuple[str, dict[str, Any]]] = [(part, {}) for part in bundle["experiments"]]
    if given.get("source") == "raw" or given.get("raw_dir"):
        raw = {"source": "raw", "raw_dir": given.get("raw_dir")}
        parts += [(part, raw) for part in bundle.get("raw_experiments", [])]
    prefix, configs = given.get("name", bundle.get("name")), []
    for part, source in parts:
        name, *own = words_of(part)
        named = {"name": f"{prefix}-{name}"} if prefix else {}
        if (listed := group_files("experiment").get(name)) and "experiments" in read_yaml(listed):
            raise ValueError(
                f"{file}: {name} is itself a list of experiments, and lists cannot nest"
            )
        configs.append(compose([f"experiment={name}", *own, *words], keys | source | named))
        if any(other.name == configs[-1].name for other in configs[:-1]):
            raise ValueError(
                f"{file}: {quote(part)} would replace another's results; add name=NAME"
            )
    return configs


def compose(overrides: str | list[str], settings: Mapping[str, Any] | None = None) -> Config:
    """`settings` are keys as in an experiment's file. They overrule it, and overrides them."""
    words, settings = words_of(overrides), dict(settings or {})
    if "experiment" in settings:
        words.insert(0, f"experiment={settings.pop('experiment')}")
    try:
        tree = _hydra_tree([_for_hydra(word) for word in words], settings)
        keys = {str(key): resolved(tree[key]) for key in tree if key not in GROUPS}
        config, entries = Config.check(keys | {group: {} for group in GROUPS}), Entries(tree)
        # A slip must not pass just because its algorithm or data set is not being run.
        changed = re.findall(r"^\+*(algorithm|dataset)\.([^.=]+)\.", "\n".join(words), re.M)
        changed += [(group, name) for group in GROUPS for name in settings.get(group, ())]
        for group, name in changed:
            if group == "dataset":
                entries.dataset(name)
            else:
                entry = entries.algorithm(name)
                firsts = {k: v[0] for k, v in entry.parameters.items() if isinstance(v, list) and v}
                entry.bound(f"algorithm.{name}", firsts)
        return selected(config, entries)
    except yaml.MarkedYAMLError as error:  # Hydra is stricter, as with a key that stands twice
        file = error.problem_mark.name if error.problem_mark else "the experiment"
        raise yaml_fault(error, file) from None
    except (HydraException, OmegaConfBaseException) as error:
        override = getattr(error, "override", "").lstrip("+")
        reason = printable(str(error).strip().split("\n")[0].replace("++", ""))
        raise ValueError(f"override {quote(override)}: {reason}" if override else reason) from None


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
        if key in ("data", "raw_dir", "name") or key.startswith("read.") or key.endswith(_TEXTS):
            value = json.dumps(value, ensure_ascii=False).replace("\\\\", "\\")
        elif "," in value:
            value = f"[{value}]"
    if key in GROUPS and not value.startswith("{"):
        key += "s"
    # Hydra may add any key: the schema then refuses an unknown one, and lists the valid ones.
    return f"++{key}={value}"


def _hydra_tree(overrides: list[str], settings: dict[str, Any]) -> DictConfig:
    given = settings | dict(override.lstrip("+").partition("=")[::2] for override in overrides)
    experiment = given.get("experiment", "own" if given.get("data") else None)
    shipped, *own = config_folders()
    read_yaml(shipped / "config.yaml")  # names the line of a syntax error, which Hydra does not
    if experiment:
        read_yaml(group_files("experiment")[experiment])
        others = [override for override in overrides if not override.startswith("experiment=")]
        overrides = [f"experiment@_global_={experiment}", *others]
    ConfigStore.instance().store("given", settings)
    search = f"hydra.searchpath={json.dumps([f'file://{f}' for f in own], ensure_ascii=False)}"
    ConfigStore.instance().store("catalogue", {group: _readable(group) for group in GROUPS})
    with hydra.initialize_config_dir(str(shipped), version_base="1.3"):
        tree = hydra.compose("config", [*overrides, search], return_hydra_config=True)
    OmegaConf.set_struct(tree, False)
    tree.name = tree.name or tree.hydra.runtime.choices["experiment@_global_"]
    del tree["hydra"]
    if "datasets" in given:
        tree.raw_datasets = None
    if "budget_per_item" in given and given.get("budget") not in (None, "null"):
        raise ValueError("give either budget or budget_per_item")
    if given.keys() & {"budget", "budget_per_item"} and "table" in tree:
        for key in ("budget", "budget_per_item"):  # the experiment's choice among its own budgets
            if not given.keys() & {"table", f"table.{key}"} and tree.get("budget"):
                tree.table.pop(key, None)
    if "budget_per_item" in given and "budget" in tree:
        del tree["budget"]
    return tree


def _readable(group: str) -> dict[str, DictConfig]:
    """Another project's files may share the folder. Entries names a broken one if it is used."""
    entries = {}
    for name, file in group_files(group).items():
        with suppress(ValueError, OSError, OmegaConfBaseException):
            entries[name] = OmegaConf.create(read_yaml(file))
    return entries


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
    measurements = {name: keys for name, keys in config.measurements.items() if keys}
    if not datasets and not measurements:
        raise ValueError(f"experiment {config.name} needs data=FILE or datasets=[NAME]")

    figures = {name: figure for name, figure in config.figures.items() if figure is not None}
    for name, figure in figures.items():
        if "metric" not in figure.model_fields_set and config.table.metric not in (
            None,
            *ANOMALIES,
        ):
            figures[name] = figure = figure.model_copy(update={"metric": config.table.metric})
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
    for name in set().union(
        config.runs_times, *left_out, *(figure.without for figure in figures.values())
    ):
        entries.algorithm(name)

    needed = {entry.download for entry in datasets.values() if entry.download and source == "raw"}
    needed |= {keys.download for keys in measurements.values() if keys.download}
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
            **({"measurements": measurements} if config.measurements else {}),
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
