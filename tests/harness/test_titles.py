from fhe_assay.records.titles import worded


def test_a_switch_among_the_settings_of_data_goes_by_its_name():
    data = {"column": "tests", "complete_rows": True, "dataset": "covid19"}
    assert worded(data) == "tests complete_rows covid19"


def test_the_first_column_is_not_taken_for_a_switch():
    assert worded({"column": 1, "file": "a.csv"}) == "1 a.csv"
