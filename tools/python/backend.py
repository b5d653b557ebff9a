"""What pip calls to build the module. It needs only Debian packages, and so no package index."""

import base64
import hashlib
import io
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
VERSION: str = re.findall(r"project\(levelsmith VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
LIBRARY_NAME = "liblevelsmith.so." + VERSION.rpartition(".")[0]
DISTRIBUTION = f"levelsmith-{VERSION}"
METADATA = f"""Metadata-Version: 2.2
Name: levelsmith
Version: {VERSION}
Summary: Solve, rate, validate and generate levels of grid puzzles
Requires-Python: >=3.10
""".encode()
SOURCES = "CMakeLists.txt CMakePresets.json README.md pyproject.toml db docs lib scripts tools".split()


def built_library() -> Path:
    if "LEVELSMITH_LIBRARY" in os.environ:
        return Path(os.environ["LEVELSMITH_LIBRARY"]).resolve()
    steps = "source scripts/setup.sh; install_packages $(packages_for build) pybind11-dev"
    steps += "; exclusively configure release; exclusively build release levelsmith_api"
    subprocess.run(["bash", "-ec", steps], cwd=ROOT, check=True)
    return ROOT / "build/release/tools/api" / LIBRARY_NAME


def compiled_bindings(library: Path) -> bytes:
    """They look for the library beside themselves."""
    command = shlex.split(os.environ.get("CXX", "g++"))
    command += ["-std=c++17", "-shared", "-fPIC", "-fvisibility=hidden", "-s", "-Wl,-rpath,$ORIGIN"]
    command += ["-I", sysconfig.get_path("include"), "-I", str(ROOT / "tools/api/include")]
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "native.so")
        subprocess.run([*command, HERE / "native.cpp", library, "-o", output], check=True)
        return output.read_bytes()


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    def source_member(member: tarfile.TarInfo) -> "tarfile.TarInfo | None":
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        return None if member.name.endswith("/__pycache__") else member

    sdist = Path(sdist_directory, f"{DISTRIBUTION}.tar.gz")
    with tarfile.open(sdist, "w:gz") as archive:
        for name in SOURCES:
            archive.add(ROOT / name, f"{DISTRIBUTION}/{name}", filter=source_member)
        info = tarfile.TarInfo(f"{DISTRIBUTION}/PKG-INFO")
        info.size = len(METADATA)
        archive.addfile(info, io.BytesIO(METADATA))
    return sdist.name


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    """With this, pip refuses a Python that is too old before the long build."""
    info = Path(metadata_directory, f"{DISTRIBUTION}.dist-info")
    info.mkdir()
    (info / "METADATA").write_bytes(METADATA)
    return info.name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    tag = f"{python}-{python}-{sysconfig.get_platform().replace('-', '_')}"
    info = f"{DISTRIBUTION}.dist-info"
    library = built_library()
    files = {
        f"levelsmith/{path.name}": path.read_bytes() for path in HERE.glob("levelsmith/*") if path.is_file()
    }
    files[f"levelsmith/{LIBRARY_NAME}"] = library.read_bytes()
    files["levelsmith/_native" + sysconfig.get_config_var("EXT_SUFFIX")] = compiled_bindings(library)
    files[f"{info}/METADATA"] = METADATA
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = "".join(record_line(name, content) for name, content in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel = Path(wheel_directory, f"{DISTRIBUTION}-{tag}.whl")
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return wheel.name
