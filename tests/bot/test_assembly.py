"""What the features declare must fit together, and keep what has been released."""

from importlib import import_module
from pkgutil import iter_modules

from bot import features
from bot.assembly import FEATURES
from bot.chat.actions import Action

RELEASED_CONTROLS = """
abort/_ accept/_ agree/_/_ analyse/_ answer/_/_ ask-abort/_ ask-correct/_/_ ask-end-event/_
ask-leave/_ ask-order/_ ask-remove/_ ask-resign/_ begin/_ block/_ blocked board/_ call-off/_
cancel/_ career/_/_ challenge-host/_ champions/_/_ channel-games/_ chart/_/_ confirm/_/_/_
correct/_/_/_ create/_ crosstable/_/_ daily/_/_ decline/_ disagree/_/_ dismiss draft/_/_/_
end-event/_ enter/_ entrant/_/_ event-rules/_ explore/_/_ export-event/_/_ forget/_ games/_ gif/_
give-up/_/_/_ go/_ help/_ hint/_/_ history/_/_ join/_ ladder/_/_/_ last-turn/_ leave/_
lesson-answer/_/_ lesson/_/_/_/_ lessons/_ line/_ manage/_ menu/_ mistake/_/_/_ moderate-games/_
moderate-ladders/_ moderate/_/_ moderation-log/_ more/_ move/_/_/_ my-data my-game/_ new-game
next-lesson/_ next-puzzle/_ order/_ past-game/_/_/_/_ paste/_ plan-start/_/_ plan/_/_
play-from/_/_/_ play-on/_/_ practise/_ propose/_/_/_ puzzle/_ rated/_/_/_ read/_ record-file/_
record/_ rematch/_ remove/_/_ resign/_/_ review/_ round/_/_/_ rules/_/_ run/_ season/_/_/_/_
seat-computer/_ set-up/_/_ set/_/_ setting/_ share-daily/_/_ share-gif/_ share-ladder/_/_/_
share-position/_ share-puzzle/_ share-review/_ share-season/_/_/_/_ slip/_/_ solve/_/_/_
standings/_/_ start/_ stats/_ step/_/_ tables tournaments/_ try/_/_ turn-gif/_/_ turn/_/_/_
unblock/_
"""


def test_every_button_that_a_release_could_post_still_has_its_action():
    known = {name + "/_" * len(action.fields) for name, action in FEATURES.actions.items()}
    assert set(RELEASED_CONTROLS.split()) - known == set()


def test_every_action_has_a_handler_and_a_name_of_its_own():
    for feature in iter_modules(features.__path__):
        declared = vars(import_module(f"bot.features.{feature.name}.actions")).values()
        for action in (each for each in declared if isinstance(each, Action)):
            assert FEATURES.actions.get(action.name) is action
