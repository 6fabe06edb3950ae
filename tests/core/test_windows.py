"""What differs on Windows, as far as it can be tried elsewhere. `make test` checks the types."""

import os
import sys

import pytest

from vouch.core import files
from vouch.engines.duckdb import names_a_file


@pytest.mark.parametrize("path", [r"C:\data\shop.duckdb", "c:/shop.duckdb", "runs/08:20.duckdb"])
def test_a_path_with_a_colon_can_be_a_file(path):
    assert names_a_file(path)


@pytest.mark.parametrize("path", [":memory:", "md:shop", "s3://lake/shop.duckdb", "ducklake:x.db"])
def test_memory_and_urls_are_no_files(path):
    assert not names_a_file(path)


def test_a_file_is_replaced_where_a_folder_cannot_be_opened(tmp_path, monkeypatch):
    def open_as_windows_does(path, flags, *rest, real=os.open):
        if tmp_path.samefile(path) if os.path.lexists(path) else False:
            raise PermissionError(path)
        return real(path, flags, *rest)

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "open", open_as_windows_does)

    files.write_text(tmp_path / "state.json", "new")

    assert (tmp_path / "state.json").read_text() == "new"
