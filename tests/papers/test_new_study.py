import pytest

from fhe_assay.kit.new_study import write_study
from fhe_assay.system.errors import InputError


@pytest.mark.parametrize(
    ("name", "message"),
    [
        *((name, "no name for a new study") for name in ("", "a b", "../up", "-x", "é", "x" * 30)),
        ("Zinc", "taken by a study"),
        ("encrypt", "taken by a workload"),
        ("results", "taken by a run's own"),
    ],
)
def test_a_bad_name_writes_nothing(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        write_study(name, tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_folder_that_exists_is_left_alone(real):
    (real.work / "mine").mkdir()
    (real.work / "mine/README.md").write_text("my notes")
    real.assay("study", "new", "mine").refused("'mine' exists already")
    assert [path.read_text() for path in (real.work / "mine").iterdir()] == ["my notes"]


def test_new_studies_of_awkward_names_fit_in_one_run(real):
    names = ["2024", "no", "My_idea.v2", "my-workload", "x" * 29]
    options = [word for name in names for word in ("--study-path", write_study(name, real.work))]
    plan = real.assay("run", "--dry-run", *options, expect=0).out
    assert [plan.count(f" {name}: ") for name in names] == [3] * len(names)
