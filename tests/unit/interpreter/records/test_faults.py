import pytest

from interpreter import PlayFault
from interpreter.kernel.faults import Cause, Fault
from interpreter.records.faults import word_fault
from tests.support.small_rulebooks import rulebook


@pytest.mark.parametrize("cause", Cause)
def test_every_cause_has_a_message_and_a_hint(cause):
    fault = word_fault(Fault(cause, ("Why.", 2, 3)), rulebook("play\n  nothing\n").document)
    assert fault.code == cause.value
    assert fault.message.endswith(".") and fault.hint.endswith(".")
    assert "{" not in str(fault)


def test_a_fault_shows_its_line_and_those_that_led_there():
    rules = 'game "T"\nplayers 2\ntrack pot = 0\nvalue share = 6 / pot\nplay\n  pot = share\n'
    with pytest.raises(PlayFault) as raised:
        rulebook(rules, components="").start()
    shown = str(raised.value).split("\n")
    assert raised.value.lines[:2] == (4, 6)
    assert shown[0].startswith("test.rules:4:")
    assert shown[0].endswith("error: This divides by zero. [division]")
    assert shown[1] == "  4 | value share = 6 / pot"
    assert shown[4:6] == ["  Reached from:", "  6 |   pot = share"]
