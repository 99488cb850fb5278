"""Build a Python 3.9 environment for allennlp-models: python -m pipelines.allennlp.environment DIR"""

import asyncio
import subprocess
import sys
import tomllib
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve

PACKAGES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


async def install_conda_packages(folder: Path) -> None:
    records = await solve(["conda-forge"], PACKAGES["conda"], virtual_packages=VirtualPackage.detect())
    alone = PACKAGES["conda_without_dependencies"]
    (releases,) = await Gateway().query(["conda-forge"], ["noarch"], alone, recursive=False)
    await install([*records, releases[-1]], folder, show_progress=False)


def main(folder: Path) -> None:
    asyncio.run(install_conda_packages(folder))
    pip = [str(folder / "bin/python"), "-m", "pip", "install", "--quiet", "--no-compile", "--prefer-binary"]
    subprocess.run([*pip, *PACKAGES["pip"]], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
