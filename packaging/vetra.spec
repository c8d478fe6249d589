# From the project's root: pyinstaller packaging/vetra.spec
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE, WORK = Path(SPECPATH), Path(workpath)
ROOT = HERE.parent
sys.path.insert(0, SPECPATH)

from icon import draw_icon
from licences import third_party_licences

ICON = draw_icon(WORK / {"win32": "vetra.ico", "darwin": "vetra.icns"}.get(sys.platform, "vetra.png"))
# The neural extra is optional, readline is under the GPL, and libraries name the others without need.
LEFT_OUT = ["huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers", "torch", "transformers"]
LEFT_OUT += ["readline", "tkinter", "matplotlib", "IPython", "pytest", "hypothesis", "mypy", "setuptools"]
WITH_DATA = ["vetra_resources", "docx", "sacrebleu"]

analysis = Analysis(
    [HERE / "start.py"],
    pathex=[str(ROOT / folder) for folder in ("app", "db", "ui", "resources")],
    datas=[
        *(each for package in WITH_DATA for each in collect_data_files(package)),
        # Alembic reads the migrations as files.
        *collect_data_files("vetra_db.migrations", include_py_files=True),
        *copy_metadata("vetra"),
        (ROOT / "docs", "vetra_resources/manual"),
    ],
    # sacreBLEU imports its tokenizers by name.
    hiddenimports=collect_submodules("sacrebleu.tokenizers"),
    excludes=LEFT_OUT,
)
modules = PYZ(analysis.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else str(ICON)
    return EXE(modules, analysis.scripts, name=name, console=console, icon=icon, exclude_binaries=True)


# On Windows a program has either a console or none, so the window gets one of its own.
programs = [program("vetra", console=True)] if sys.platform != "darwin" else []
programs += [program("vetra" if sys.platform == "darwin" else "Vetra window", console=False)] * (
    sys.platform != "linux"
)
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="vetra")

licences = third_party_licences([Path(source) for _, source, _ in [*analysis.pure, *analysis.binaries]])
Path(folder.name, "THIRD-PARTY-LICENCES.txt").write_text(licences, "utf-8")
if sys.platform == "linux":
    for path in (ICON, HERE / "vetra.desktop"):
        shutil.copy(path, folder.name)
if sys.platform == "darwin":
    notice = [("THIRD-PARTY-LICENCES.txt", str(Path(folder.name, "THIRD-PARTY-LICENCES.txt")), "DATA")]
    BUNDLE(folder, notice, name="Vetra.app", icon=str(ICON), version=version("vetra"))
