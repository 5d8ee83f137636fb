from bot.retry import Backoff, Cooldowns


def test_a_delay_doubles_up_to_its_limit_and_honours_a_longer_one_that_was_asked_for():
    backoff = Backoff(2, longest=10)
    assert [backoff.delay(failures) for failures in (0, 1, 2, 3, 5000)] == [2, 4, 8, 10, 10]
    assert backoff.delay(0, at_least=30) == 30


def test_each_key_cools_down_by_itself():
    now = 0
    cooldowns = Cooldowns(lambda: now)
    cooldowns.start("a", 5)
    cooldowns.start("b", 6)
    now = 5
    assert [key in cooldowns for key in "abc"] == [False, True, False]


def test_a_cooldown_ends_if_the_clock_is_put_back():
    now = 1000
    cooldowns = Cooldowns(lambda: now)
    cooldowns.start("a", 5)
    now = 0
    assert "a" not in cooldowns
