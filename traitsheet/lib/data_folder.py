"""The folder that holds the database, the secret key and the collected static files."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path


def data_folder_path() -> Path:
    chosen = os.environ.get("TRAITSHEET_DATA_DIR") or user_data_path("traitsheet", False)
    return Path(chosen).expanduser().absolute()


def data_folder() -> Path:
    """The data folder, made if need be."""
    folder = data_folder_path()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists() or not path.read_bytes().strip(b"\0 \r\n"):
        write_atomically(path, secrets.token_urlsafe(50))
    return path.read_text(encoding="utf-8").strip()


def write_atomically(path: Path, text: str) -> None:
    """Write a file that only its owner can read. A crash leaves the old text or the new."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}-")
    with os.fdopen(descriptor, "w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(descriptor)
    Path(draft).replace(path)
