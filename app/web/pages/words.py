"""Which strings each part of the client needs, read from its source, so that a page loads no others.

A module needs the keys that it names. `rules.${part}` names all that begin so, and `${key}.title` names the title
of whatever else is named. A page needs those of every module that it may import, short of any module that fetches
its own with `loadWords`.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Final

_NAME: Final = re.compile(r'"([a-z_.]+)"')
_PATTERN: Final = re.compile(r"`([a-z_]+\.[a-z_.]*)\$\{")
_ENDING: Final = re.compile(r"`\$\{\w+\}(\.[a-z_]+)`")
_OWN_WORDS: Final = "await loadWords(import.meta.url)"


class Vocabulary:
    def __init__(self, sources: Mapping[str, str], imports: Mapping[str, list[str]]) -> None:
        """`imports` has those made on demand too."""
        self._sources, self._imports = sources, imports
        self.self_loading = {name for name, source in sources.items() if _OWN_WORDS in source}

    def needed(self, module: str, keys: Iterable[str]) -> list[str]:
        """Of `keys`, those for a page, or those that a self-loading module adds to what every page has."""
        if module not in self.self_loading:
            return self._named(["main.js", module], keys)
        common = set(self._named(["main.js"], keys))
        return [key for key in self._named([module], keys) if key not in common]

    def _named(self, modules: list[str], keys: Iterable[str]) -> list[str]:
        for name in modules:
            modules += (each for each in self._imports[name] if each not in (*modules, *self.self_loading))
        source = "".join(self._sources[name] for name in modules)
        names, endings = set(_NAME.findall(source)), set(_ENDING.findall(source))
        names |= {name + ending for name in names for ending in endings}
        beginnings = tuple(set(_PATTERN.findall(source)))
        return [key for key in keys if key in names or key.startswith(beginnings)]
