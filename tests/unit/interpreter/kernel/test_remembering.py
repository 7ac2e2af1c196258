"""A remembered search gives what the search gives, at a price that no earlier call changes."""

from itertools import count, islice

from interpreter.kernel.remembering import SHORT, Remembered


def test_an_answer_is_worked_out_once_and_charged_each_time():
    asked, spent = [], []

    def multiples(number, spend):
        asked.append(number)
        for times in (1, 2, 3):
            spend(5)
            yield number * times

    search = Remembered(multiples)
    assert [list(search.find(spent.append, 7)) for _ in range(2)] == [[7, 14, 21]] * 2
    assert (asked, spent) == ([7], [15, 15])


def test_an_endless_search_goes_only_as_far_as_it_is_read():
    def numbers(spend):
        for number in count():
            spend(1)
            yield number

    search = Remembered(numbers)
    for _ in range(2):
        spent = []
        assert list(islice(search.find(spent.append), 3)) == [0, 1, 2]
        assert sum(spent) == SHORT + 3
