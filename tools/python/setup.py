"""Compiles the bindings against the shared library, and puts a copy of that beside them."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from pybind11.setup_helpers import Pybind11Extension
from setuptools import setup

ROOT = Path(__file__).resolve().parents[2]
VERSION: str = re.findall(r"project\(levelsmith VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
LIBRARY_NAME: str = "liblevelsmith.so." + VERSION.rpartition(".")[0]


def built_library() -> Path:
    if "LEVELSMITH_LIBRARY" in os.environ:
        return Path(os.environ["LEVELSMITH_LIBRARY"]).resolve()
    steps = "source scripts/setup.sh; install_packages $(packages_for build); configure release"
    steps += "; exclusively build release levelsmith_api"
    subprocess.run(["bash", "-ec", steps], cwd=ROOT, check=True)
    return ROOT / "build/release/tools/api" / LIBRARY_NAME


# All is made outside the checkout, which stays clean.
with tempfile.TemporaryDirectory() as scratch:
    library = Path(scratch, "lib/levelsmith", LIBRARY_NAME)
    library.parent.mkdir(parents=True)
    shutil.copy(built_library(), library)
    setup(
        version=VERSION,
        options={
            "build": {"build_base": scratch, "build_lib": f"{scratch}/lib"},
            "egg_info": {"egg_base": scratch},
        },
        include_package_data=False,
        ext_modules=[
            Pybind11Extension(
                "levelsmith._native",
                ["native.cpp"],
                cxx_std=17,
                include_dirs=[str(ROOT / "tools/api/include")],
                extra_compile_args=["-O0"],
                extra_link_args=[str(library), "-Wl,-rpath,$ORIGIN"],
            )
        ],
    )
