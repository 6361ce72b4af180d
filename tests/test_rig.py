"""What every test on a shared server relies on."""


def test_deals_differ_within_a_test_and_do_not_depend_on_the_tests_before(server):
    def two_deals():
        matches = [server.match(first="random") for _ in range(2)]
        return [asha.view(room)["round"] | {"commitment": "salted anew"} for asha, _, room in matches]

    first, second = two_deals()
    server.rewind_shuffles()
    assert first != second
    assert two_deals() == [first, second]
