import json

import pytest

from game.cli.main import main

MAP = """<map orientation="orthogonal" width="20" height="20" tilewidth="15" tileheight="15">
 <objectgroup name="shapes">
  <object id="1" type="woods" x="80" y="0" width="40" height="300"/>
  <object id="2" type="building" x="200" y="200" width="40" height="40"/>
 </objectgroup>
</map>"""


@pytest.fixture
def map(tmp_path):
    (path := tmp_path / "strip.tmx").write_text(MAP)
    return str(path)


def test_it_measures_across_woods(map, capsys):
    assert main(["measure", map, "50,50", "150,50", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    wanted = {"distance": 100, "cost": 140, "path": [[50, 50], [150, 50]], "dangerous": 0, "sight": True, "cover": 5}
    assert {key: found[key] for key in wanted} == wanted


def test_there_is_no_way_into_a_building(map, capsys):
    assert main(["measure", map, "50,50", "220,220", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["cost"] is None
    assert main(["measure", map, "50,50", "220,220"]) == 0
    assert "no way" in capsys.readouterr().out


def test_a_point_off_the_table_or_badly_written_is_a_wrong_call(map, capsys):
    assert main(["measure", map, "50,50", "301,50"]) == 2
    assert "off the table" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="2"):
        main(["measure", map, "50,50", "nan,1"])
