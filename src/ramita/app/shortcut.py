"""An icon that starts the app, for those who would rather not open a terminal again."""

import re
import sys
from importlib import metadata, resources
from pathlib import Path

from platformdirs import user_data_path, user_desktop_path

from ramita.files import replacing
from ramita.messages import _


def shortcut_paths() -> list[Path]:
    """The desktop may be in OneDrive, or be called `Escritorio`: the system is asked for it."""
    desktop = user_desktop_path()
    if sys.platform == "win32":
        return [desktop / "Ramita.exe"]
    if sys.platform == "darwin":
        return [desktop / "Ramita.command"]
    # Some Linux desktops show no icons, but all have a menu of applications.
    menu = user_data_path() / "applications"
    menu.mkdir(parents=True, exist_ok=True)
    return [folder / "ramita.desktop" for folder in (menu, desktop) if folder.is_dir()]


def write_shortcut(path: Path) -> None:
    # The launcher holds the whole path of its Python, so a copy of it works from any folder.
    launcher = _launcher()
    with replacing(path) as draft:
        is_entry = path.suffix == ".desktop"
        draft.write_bytes(_desktop_entry(launcher).encode() if is_entry else launcher.read_bytes())
        draft.chmod(0o755)


def _launcher() -> Path:
    """The program `ramita-app`, wherever the installer put it."""
    files = metadata.files("ramita") or []
    return next(Path(str(file.locate())) for file in files if file.stem == "ramita-app").resolve()


def _desktop_entry(launcher: Path) -> str:
    """By freedesktop.org's Desktop Entry Specification, which unescapes `Exec` twice."""
    quoted = re.sub(r'(["`$\\])', r"\\\1", str(launcher)).replace("%", "%%")
    fields = {
        "Type": "Application",
        "Name": "Ramita",
        "Comment": _("Learn a decision tree from a table"),
        "Exec": f'"{quoted}" %f',
        "Icon": str(resources.files("ramita.app") / "static" / "twig.svg"),
        "Categories": "Science;",
    }
    lines = [f"{key}={value}".replace("\\", "\\\\") for key, value in fields.items()]
    return "\n".join(["[Desktop Entry]", *lines, ""])
