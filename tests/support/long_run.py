"""Tells the usual run of the tests from the long one, which `CARDWRIGHT_LONG=1` asks for."""

import os
from random import Random

IS_LONG = bool(os.environ.get("CARDWRIGHT_LONG"))


def sampled(cases, count):
    """All of them in the long run. Otherwise so many, which are the same at each run."""
    cases = list(cases)
    if IS_LONG or len(cases) <= count:
        return cases
    return [cases[index] for index in sorted(Random(1).sample(range(len(cases)), count))]


CASES_KEPT = {
    "test_a_bots_move_does_not_depend_on_unseen_cards": 7,
    "test_a_bundled_game_is_the_same_in_both": 20,
    "test_a_designer_changes_a_card_mends_a_typo_reads_the_diff_plays_and_saves": 0,
    "test_a_longer_game_fails_only_examples_about_its_length": 0,
    "test_a_mistake_gives_a_diagnostic_or_a_sound_program": 5,
    "test_a_mistake_is_reported_first_at_its_line_with_its_cause": 6,
    "test_a_new_rulebook_checks_passes_its_examples_and_plays": 2,
    "test_a_recipe_is_tidy_has_an_example_and_plays_to_its_end": 5,
    "test_a_seat_learns_nothing_that_it_has_not_been_shown": 50,
    "test_an_example_that_plays_fails_when_a_rule_that_it_runs_is_removed": 0,
    "test_another_route_changes_neither_play_nor_knowledge": 2,
    "test_broken_output_costs_no_file": 12,
    "test_carrying_on_in_another_browser_shows_no_hand": 1,
    "test_ctrl_c_in_a_module_gives_the_report_of_the_first_games": 1,
    "test_every_pair_of_cards_has_the_right_winner": 1,
    "test_games_finish_and_every_decision_is_short_and_unambiguous": 25,
    "test_maudit_halloween_from_two_browsers_at_once": 0,
    "test_nine_examples_in_ten_still_pass": 1,
    "test_no_input_meets_a_fault_and_some_go_all_the_way": 7,
    "test_optimised_code_plays_as_plain_code": 30,
    "test_settling_a_random_rulebook_keeps_its_games": 0,
    "test_sweep_seldom_finds_a_shift_or_an_edge_that_is_not_there": 3,
    "test_ten_times_a_limit_is_refused_by_its_name": 5,
    "test_the_true_game_keeps_to_every_deduction": 30,
    "test_thinking_bots_give_one_report_in_either_back_end": 1,
}
"""How many cases of these slow tests a run of the whole suite tries. The long run tries all."""


def left_out(items):
    """Those of pytest's items that `CASES_KEPT` leaves to the long run."""
    for name, count in CASES_KEPT.items():
        cases = [item for item in items if item.originalname == name]
        kept = sampled(cases, count)
        yield from (case for case in cases if case not in kept)
