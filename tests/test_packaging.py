import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def files_in(folder, name):
    paths = (path for path in (ROOT / folder).rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {f"{name}/{path.relative_to(ROOT / folder).as_posix()}" for path in paths}


def test_the_wheel_holds_everything_and_runs_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in ("hyperplane_gui", "resources"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wanted = files_in("hyperplane_gui", "hyperplane_gui") | files_in("resources", "hyperplane_gui_resources")
        assert wanted - set(wheel.namelist()) == set()
        wheel.extractall(site)
    program = """if True:
        import hyperplane_gui as hg, hyperplane_gui_resources as resources
        window = hg.show(block=False)
        window.menus.run("example-iris")
        print(len(window.X), hg.__file__, resources.__file__)
        window.close()
    """
    done = subprocess.run([sys.executable, "-c", program], cwd=site, check=True, capture_output=True, text=True)
    assert done.stdout.startswith("100 ") and done.stdout.count(str(site)) == 2
