import subprocess
import sys

from tools.versions import ROOT


def test_mypy_refuses_a_sum_of_floats_in_the_rules(tmp_path):
    (folder := tmp_path / "game" / "rules" / "melee").mkdir(parents=True)
    lines = "sum([1, 2])", "sum(n / 2 for n in range(3))", "sum(n > 1.5 for n in range(3))", "sum(eval('[0.1]'))"
    (folder / "adding.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path / "cache", folder / "adding.py"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert [line.split(":")[-3] for line in said.splitlines() if "math.fsum" in line] == ["2", "4"]
