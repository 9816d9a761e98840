"""What a run was asked for, by `--config`, `--configfile` or `parwis reproduce`."""

import json
import sys
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from snakemake.utils import update_config

from parwis._util.catalogue import read_yaml
from parwis.bench.experiment.schema import words_of

_PACKED = "packed_request"


class Request(NamedTuple):
    overrides: list[str]
    settings: dict[str, Any]  # keys as in an experiment's file

    @classmethod
    def of_workflow(cls, workflow: Any) -> "Request":
        given, settings = dict(workflow.config_settings.config), dict[str, Any]()
        for file in workflow.config_settings.configfiles:
            update_config(settings, read_yaml(file))
        overrides = words_of(settings.pop("overrides", None) or "")
        if _PACKED in given:
            words, packed = json.loads(unquote(given[_PACKED]))
            return cls(overrides + words, settings | packed)

        # Snakemake strips quotes and makes nested numbers text, so take the words as typed.
        typed = dict(word.partition("=")[::2] for word in sys.argv if "=" in word)
        own = given.pop("overrides", None) or ""
        if typed.get("overrides", "[")[:1] not in "[\"'":  # unless they are a list, or in quotes
            own = typed["overrides"]
        for key in [key for key in given if key in typed and typed[key][:2] not in ('{"', "{'")]:
            overrides.append(f"{key}={typed[key]}")
            del given[key]
        update_config(settings, given)
        return cls(overrides + words_of(own if isinstance(own, list) else str(own)), settings)

    def as_argument(self) -> str:
        """For `--config`, in characters that neither a shell nor Snakemake will touch."""
        return f"{_PACKED}={quote(json.dumps(self, default=str), safe='')}"
