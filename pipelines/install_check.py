"""Install nsqa as a user would, from a wheel and from a git URL, and ask it a first question."""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]

_MOST_INSTALLED = 900  # MB
_MOST_DOWNLOADED = {"default": 1800, "fast": 900}
_HEAVY = {"torch", "transformers", "peft", "sentence-transformers"}
_NOTE = "# The mill\n\nThe mill at Varn was built in 1840. Ada Quill runs the mill.\n"
# Python runs this as sitecustomize. Every download is over TLS, and so goes through this one method.
_COUNTER = """
import atexit, ssl

sizes, read = [], ssl.SSLSocket.read

def counted(*arguments, **options):
    got = read(*arguments, **options)
    sizes.append(got if isinstance(got, int) else len(got))
    return got

ssl.SSLSocket.read = counted
atexit.register(lambda: print(sum(sizes), file=open("received.txt", "a"), flush=True))
"""


def check(source: str, requirement: str, model: str) -> bool:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        scripts = home / "venv" / ("Scripts" if os.name == "nt" else "bin")
        own = {"PYTHONPATH": name, "XDG_CACHE_HOME": str(home / "cache"), "HF_HOME": str(home / "hub")}

        def run(program: str, *arguments: str) -> bytes:
            return subprocess.check_output([scripts / program, *arguments], cwd=home, env=os.environ | own)

        venv.create(home / "venv", with_pip=True)
        run("pip", "install", "--quiet", requirement)
        size = sum(file.lstat().st_size for file in (home / "venv").rglob("*")) / 1e6
        heavy = _HEAVY & {one["name"].lower() for one in json.loads(run("pip", "list", "--format=json"))}
        (home / "notes").mkdir()
        (home / "notes/mill.md").write_text(_NOTE, "utf-8")
        (home / "sitecustomize.py").write_text(_COUNTER, "utf-8")
        answer = json.loads(
            run("nsqa", "ask", "Who runs the mill?", "--kb=notes", f"--model={model}", "--json")
        )
        received = sum(map(int, (home / "received.txt").read_text("ascii").split())) / 1e6
        verdict = json.loads(
            run(
                "nsqa", "entail", "Mars has two small moons.", "Mars has two moons.", "--model=fast", "--json"
            )
        )
    most = _MOST_DOWNLOADED[model]
    findings = {
        f"it takes {size:.0f} MB, of at most {_MOST_INSTALLED}": size <= _MOST_INSTALLED,
        "it has no torch, nor what builds on it": not heavy,
        f"{model} answers from notes: {answer['answer']}": answer["answer"] == "Ada Quill",
        f"that downloads {received:.0f} MB, of at most {most}": 0 < received <= most,
        "a pair is proved with the starter facts": verdict["sub_facts"][0]["support"] == "both",
    }
    for finding, holds in findings.items():
        print(f"{'ok' if holds else 'FAILED':6} {source}: {finding}", flush=True)
    return all(findings.values())


def main() -> None:
    with tempfile.TemporaryDirectory() as dist:
        subprocess.run([sys.executable, "-m", "build", "--outdir", dist, CHECKOUT], check=True)
        from_wheel = check("wheel", str(next(Path(dist).glob("*.whl"))), "default")
    from_git = check("git URL", f"git+{CHECKOUT.as_uri()}", "fast")
    sys.exit(0 if from_wheel and from_git else 1)


if __name__ == "__main__":
    main()
