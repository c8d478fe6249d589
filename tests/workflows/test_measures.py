from tests.building import deliver
from vetra.model import Measure
from vetra.workflows.measures import list_measures, store_measure, values_by_version


def test_a_new_signature_replaces_one_deliverys_values(project):
    german, french = (deliver(project, ["a", "b"], ["x", "y"], name=lang, lang=lang) for lang in ("de", "fr"))
    with project.writing_outside_history() as connection:
        store_measure(connection, Measure("m", "M", "old"), german, [1, 2], [0.1, 0.2])
        store_measure(connection, Measure("m", "M", "old"), french, [3], [0.3])
        store_measure(connection, Measure("m", "M", "old"), french, [4], [0.4])
        store_measure(connection, Measure("m", "M", "new"), german, [2], [0.9])
        assert values_by_version(connection, range(9)) == {2: {"m": 0.9}, 3: {"m": 0.3}, 4: {"m": 0.4}}
    assert list_measures(project) == [Measure("m", "M", "de: new\nfr: old")]
