"""Called by `./dev wheel` as: build.py FOLDER. Builds the wheel, and bundles the libraries that it needs."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path

import auditwheel.main
import auditwheel.policy
from auditwheel.libc import Libc
from elftools.elf.elffile import ELFFile
from scikit_build_core.build import build_wheel

ENVIRONMENT = Path(os.environ["THRONG_ENV"])

# manylinux counts on the system for these. But its libstdc++ may be older than our compiler, and slim images lack expat.
ALSO_BUNDLED = {"libstdc++.so.6", "libexpat.so.1", "libz.so.1"}
THEIR_SYMBOL_VERSIONS = {"GLIBCXX", "CXXABI", "ZLIB"}

# The packages whose code is compiled into ours.
COMPILED_IN = {"cli11", "eigen", "highfive", "indicators", "inja", "libboost-headers", "nlohmann_json", "sqlitecpp"}


def repair(wheel: Path, work: Path) -> Path:
    # auditwheel has no option to bundle a library that its policies allow, so it gets policies without them.
    files = auditwheel.policy._POLICY_JSON_MAP
    policies = json.loads(files[Libc.GLIBC].read_text())
    for policy in policies:
        policy["lib_whitelist"] = [name for name in policy["lib_whitelist"] if name not in ALSO_BUNDLED]
        for versions in policy["symbol_versions"].values():
            for name in THEIR_SYMBOL_VERSIONS & versions.keys():
                del versions[name]
    files[Libc.GLIBC] = work / "policies.json"
    files[Libc.GLIBC].write_text(json.dumps(policies))

    # The compiler's start-up code marks every program as x86-64-v2, for which wheels have no tag.
    options = ["--disable-isa-ext-check", "--strip", "--lib-sdir=/lib", "--zip-compression-level=0"]
    sys.argv = ["auditwheel", "repair", *options, f"--wheel-dir={work}/repaired", str(wheel)]
    if auditwheel.main.main():
        sys.exit("auditwheel could not bundle the libraries.")
    (repaired,) = work.glob("repaired/*.whl")
    return repaired


def keep_symbols_private(library: Path) -> None:
    """Makes unique symbols weak. The loader shares those even between libraries that are loaded apart, and
    two copies of libstdc++ that share some of their locale's tables crash."""
    unique, weak, info_offset = 10, 2, 4
    with library.open("r+b") as file:
        table = ELFFile(file).get_section_by_name(".dynsym")
        symbols = bytearray(table.data())
        for at in range(info_offset, len(symbols), table["sh_entsize"]):
            if symbols[at] >> 4 == unique:
                symbols[at] = weak << 4 | symbols[at] & 0xF
        file.seek(table["sh_offset"])
        file.write(symbols)


def add_licences(libraries: list[Path], folder: Path) -> None:
    unclaimed = {"lib/" + re.sub(r"-[0-9a-f]{8}\.", ".", library.name, count=1) for library in libraries}
    rows = []
    for record in sorted(ENVIRONMENT.glob("conda-meta/*.json")):
        package = json.loads(record.read_text())
        name = package["name"]
        if unclaimed.isdisjoint(package["files"]) and name not in COMPILED_IN:
            continue
        unclaimed.difference_update(package["files"])
        unpacked = Path(package["extracted_package_dir"])
        if not unpacked.is_dir():
            print(f"Warning: {name} has left the package cache, so the wheel only names its licence.", file=sys.stderr)
        for texts in unpacked.glob("*/licenses"):  # in info or share
            shutil.copytree(texts, folder / name, dirs_exist_ok=True)
        rows.append(f"{name} {package['version']} ({package['build']}): {package['license']}\n")
    if unclaimed:
        sys.exit(f"These libraries come from no package of the environment: {', '.join(sorted(unclaimed))}")

    nanobind = distribution("nanobind")
    (folder / "nanobind").mkdir(parents=True)
    (folder / "nanobind/LICENSE").write_text(nanobind.read_text("licenses/LICENSE") or "")
    rows.append(f"nanobind {nanobind.version}: BSD-3-Clause\n")
    heading = "This wheel holds code of these packages. All but nanobind are conda-forge's builds, whose recipes name the sources.\n\n"
    (folder / "BUNDLED.txt").write_text(heading + "".join(rows))


def main(folder: Path) -> None:
    os.environ.setdefault("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count()))
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        repaired = repair(work / build_wheel(scratch), work)
        subprocess.run([sys.executable, "-m", "wheel", "unpack", "--dest", work / "files", repaired], check=True)
        (files,) = work.glob("files/*")
        libraries = sorted(files.glob("throng/lib/*"))
        for library in [*libraries, *files.glob("throng/_core.*.so")]:
            keep_symbols_private(library)
        (metadata,) = files.glob("*.dist-info")
        add_licences(libraries, metadata / "licenses/bundled")

        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        subprocess.run([sys.executable, "-m", "wheel", "pack", "--dest-dir", folder, files], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
