"""Compose the Hydra config from the YAML files and the overrides."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import hydra
from hydra.core.config_store import ConfigStore
from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from parwis._util.catalogue import config_folders, group_files, read_yaml
from parwis._util.messages import printable, quote, unknown
from parwis.bench.experiment.schema import Config
from parwis.bench.experiment.selection import Entries, resolved, selected
from parwis.bench.experiment.words import words_of

GROUPS = ("algorithm", "dataset")
_TEXTS = (".file", ".url", ".label", ".title", ".caption", ".color")  # they need no quotes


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
