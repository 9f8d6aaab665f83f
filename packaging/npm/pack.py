#!/usr/bin/env python3
"""Packs the npm packages: one that carries each given binary, and the launcher that depends on them all.

usage: pack.py OUT_DIR PLATFORM=BINARY...     with a platform as Node names it, such as linux-x64
"""

import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CRATE = tomllib.loads((ROOT / "Cargo.toml").read_text(encoding="utf-8"))["package"]


def pack(out: Path, name: str, program: Path, file: str, members: dict[str, object]) -> None:
    manifest = {"name": name, **{key: CRATE[key] for key in ("version", "description", "license")}, **members}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "bin").mkdir()
        Path(shutil.copy(program, folder / "bin" / file)).chmod(0o755)
        for document in ("README.md", "LICENSE-APACHE", "LICENSE-MIT"):
            shutil.copy(ROOT / document, folder)
        (folder / "package.json").write_text(json.dumps(manifest, indent=2), encoding="utf-8")
        subprocess.run(["npm", "pack", "--silent", "--pack-destination", out], cwd=folder, check=True)


def main() -> None:
    if len(sys.argv) < 3 or not all("=" in word for word in sys.argv[2:]):
        sys.exit(__doc__)
    out = Path(sys.argv[1]).resolve()
    out.mkdir(parents=True, exist_ok=True)
    binaries = dict(word.split("=", 1) for word in sys.argv[2:])
    for platform, binary in binaries.items():
        system, processor = platform.split("-")
        file = "mcproof.exe" if system == "win32" else "mcproof"
        pack(out, f"mcproof-{platform}", Path(binary), file, {"os": [system], "cpu": [processor]})
    carriers = {f"mcproof-{platform}": CRATE["version"] for platform in binaries}
    members: dict[str, object] = {"bin": {"mcproof": "bin/mcproof.js"}, "optionalDependencies": carriers}
    pack(out, "mcproof", HERE / "mcproof.js", "mcproof.js", members)


if __name__ == "__main__":
    main()
