"""Real refusals by the system, in a process of its own: a disk that takes no more, and folders that are not ours."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

SCRIPT = """
import os, resource, sys
from pathlib import Path
import hyperplane_gui as hg
from PySide6.QtCore import QCoreApplication
from hyperplane_gui.shell import recovery
from hyperplane_gui.shell.preferences import stored

recovery.DELAY_MS, path = 0, Path("a.hyperplane")
window = hg.show([[0, 0], [1, 2]], [0, 1], block=False)
window.document.save_to(path)
window.menus.run("theme-dark")
before = path.read_bytes()
Path("home/recovery/another").mkdir(parents=True, mode=0)
if sys.argv[1] == "full":
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))
else:
    for folder, mode in ((".", 0o555), ("home", 0o555), ("home/recovery", int(sys.argv[1], 8))):
        os.chmod(folder, mode)
    if os.geteuid() == 0:  # root may write anywhere
        os.seteuid(65534)
window.document.recovery.offer()
window.tab.part.change("Type a weight", line=hg.Hyperplane([3, 4], 5))
while sys.argv[1] != "777" and not window.notices.isVisible():
    QCoreApplication.processEvents()
print(window.notices.label.text())
window.menus.run("save")
print(window.notices.label.text())
stored.change(theme="light")
assert path.read_bytes() == before and window.isWindowModified() and window.hyperplane.w0 == 5
assert stored.read().theme == "light" and not list(Path().glob(".*.part"))
window.close()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs modes and limits")
@pytest.mark.parametrize(
    ("trouble", "cause"), [("full", "The file is too large"), ("777", "Access is denied"), ("0", "Access is denied")]
)
def test_the_old_file_and_the_work_stay_and_the_cause_is_named(trouble, cause):
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folders are closed to other users
        env = os.environ | {"HYPERPLANE_HOME": str(Path(folder, "home"))}
        command = [sys.executable, "-B", "-c", SCRIPT, trouble]
        ended = subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8", timeout=120)
    assert ended.returncode == 0, ended.stderr
    autosave, save = ended.stdout.splitlines()
    assert save.startswith(f"“a.hyperplane” could not be saved: {cause}")
    assert trouble == "777" or autosave.startswith(f"Autosave is not working, so save often. {cause}")
