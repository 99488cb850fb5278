"""Install nsqa as a user would, from a wheel and from a git URL, and run it outside the checkout."""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]


def check(requirement: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        venv.create(home / "venv", with_pip=True)
        subprocess.run([home / "venv/bin/pip", "install", "--quiet", requirement], cwd=home, check=True)
        empty_caches = {**os.environ, "XDG_CACHE_HOME": str(home / "cache"), "HF_HOME": str(home / "hub")}
        output = subprocess.check_output(
            [home / "venv/bin/nsqa", "entail", "Mars has two small moons.", "Mars has two moons.", "--json"],
            cwd=home,
            env=empty_caches,
        )
    verdict = json.loads(output)
    found = verdict["label"], verdict["sub_facts"][0]["support"]
    if found != ("entailment", "both"):  # "both" shows that the starter facts were installed too
        sys.exit(f"{requirement}: unexpected verdict {verdict}")
    print(f"{requirement}: works")


def main() -> None:
    with tempfile.TemporaryDirectory() as dist:
        subprocess.run([sys.executable, "-m", "build", "--outdir", dist, CHECKOUT], check=True)
        check(str(next(Path(dist).glob("*.whl"))))
    check(f"git+{CHECKOUT.as_uri()}")


if __name__ == "__main__":
    main()
