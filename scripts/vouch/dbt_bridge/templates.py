"""Keeps what Jinja makes of a template, which dbt has it work out anew in every command."""

import hashlib
import io
import pickle
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache

from vouch.dbt_bridge.patches import COMPILE_TEMPLATE, PARSE_TEMPLATE, replacing

_WORTH_A_FILE = 1000
"""A text of fewer characters is parsed sooner than its tree is read."""


@contextmanager
def keeping_templates(folder: Path, private: Container[str]) -> Iterator[None]:
    """dbt also renders a profile's values, so the texts in `private` are not kept."""
    kept = _Kept(folder, private)
    with replacing(COMPILE_TEMPLATE, kept.code), replacing(PARSE_TEMPLATE, kept.syntax_tree):
        yield


class _Kept:
    def __init__(self, folder: Path, private: Container[str]) -> None:
        self._folder, self._private = folder, private
        self._stored_code = FileSystemBytecodeCache(str(folder))
        self._code: dict[str, Any] = {}
        self._trees: dict[str, Any] = {}
        self._versions = version("dbt-common"), version("jinja2")

    def code(self, real: Any, environment: Any, source: Any, *given: Any, **named: Any) -> Any:
        """Compiling takes an eighth of a build."""
        if given or named or not self._may_keep(source):
            return real(environment, source, *given, **named)
        name = repr((self._versions, type(environment), environment.undefined, source))
        if name not in self._code:
            bucket = self._stored_code.get_bucket(environment, name, None, source)
            if bucket.code is None:
                bucket.code = real(environment, source)
                with suppress(OSError):
                    self._stored_code.set_bucket(bucket)
            self._code[name] = bucket.code
        return self._code[name]

    def syntax_tree(
        self, real: Any, environment: Any, source: Any, *given: Any, **named: Any
    ) -> Any:
        """dbt parses each macro twice, which is a third of reading a project for the first time."""
        if given or named or not self._may_keep(source):
            return real(environment, source, *given, **named)
        if source not in self._trees:
            parse = partial(real, environment, source)
            is_long = len(source) >= _WORTH_A_FILE
            self._trees[source] = self._stored(source, environment, parse) if is_long else parse()
        return self._trees[source]

    def _stored(self, source: str, environment: Environment, parse: Callable[[], Any]) -> Any:
        file = self._folder / hashlib.sha256(repr((self._versions, source)).encode()).hexdigest()
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            return _Unpickler(file.read_bytes(), environment).load()
        tree = parse()
        with suppress(OSError, RecursionError):
            with NamedTemporaryFile(dir=self._folder, delete=False) as stream:
                _Pickler(stream).dump(tree)
            Path(stream.name).replace(file)
        return tree

    def _may_keep(self, source: object) -> bool:
        return isinstance(source, str) and source not in self._private


class _Pickler(pickle.Pickler):
    """Each node of a tree refers to the environment, which is not stored."""

    def persistent_id(self, value: object) -> str | None:
        return "environment" if isinstance(value, Environment) else None


class _Unpickler(pickle.Unpickler):
    def __init__(self, stored: bytes, environment: Environment) -> None:
        super().__init__(io.BytesIO(stored))
        self._environment = environment

    def persistent_load(self, _: object) -> Environment:
        return self._environment
