import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    """The folder of public datasets."""
    if not os.environ.get("NSQA_DATA"):
        pytest.skip("needs the public datasets: set NSQA_DATA to their folder")
    return Path(os.environ["NSQA_DATA"])
