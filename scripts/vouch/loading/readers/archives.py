"""Listing a zip archive as if it were a folder. Nothing is unpacked to disk."""

import zipfile
from dataclasses import replace

from vouch.loading.readers import limits
from vouch.loading.readers.files import DataFile


def members(archive: DataFile) -> list[DataFile]:
    try:
        with archive.open() as stream, zipfile.ZipFile(stream) as opened:
            entries = [entry for entry in opened.infolist() if not entry.is_dir()]
    except (NotImplementedError, ValueError) as error:
        raise archive.refusal(
            "this kind of zip cannot be read. Unpack it into the folder."
        ) from error
    # zipfile never reads past the size that an entry declares.
    if sum(entry.file_size for entry in entries) > limits.ARCHIVE_BYTES:
        raise archive.refusal(
            f"unpacked, it is larger than the limit of {limits.ARCHIVE_BYTES >> 30} GiB."
        )
    if len(entries) > limits.ARCHIVE_FILES:
        raise archive.refusal(f"it holds more than the limit of {limits.ARCHIVE_FILES} files.")
    if len({entry.filename for entry in entries}) < len(entries):
        raise archive.refusal("it holds two files of one name. Make it again.")
    if any(entry.flag_bits & 1 for entry in entries):
        raise archive.refusal("it is protected by a password. Unpack it into the folder.")
    # zipfile unpacks the other methods without a bound on memory.
    if {entry.compress_type for entry in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise archive.refusal("its compression is not deflate. Unpack it into the folder.")
    return [
        replace(archive, name=f"{archive.name}/{_path(entry)}", member=entry.filename)
        for entry in entries
    ]


def _path(entry: zipfile.ZipInfo) -> str:
    """Some Windows tools separate folders with backslashes."""
    return entry.filename.replace("\\", "/").removeprefix("./")
