"""How large a hero may grow. These guard the server; the game itself has no such limits."""

NAME_LENGTH = 200
TRAIT_NOTE_LENGTH = 1000
NOTE_LENGTH = 50_000
PASTED_BYTES = 100_000
# Lines and cells. Reading takes time for each, however short it is.
PASTED_LINES = 5000
TRAITS = 200
CONDITIONS = 100
LIST_LENGTH = 200
VALUE = 99
LEVEL = 99
COUNT = 999_999
DICE = 100
SIDES = 1000
# Tighter for dice whose exact odds on the damage table are worked out.
DAMAGE_DICE = 10
DAMAGE_MULTIPLIER = 10
COMPANIONS = 12
FOES = 100
FOE_ATTACKS = 12
STAT_LINES_LENGTH = 5000
TABLES = 200
TABLE_RESULTS = 1000
RESULT_LENGTH = 2000
# Of people, and as many again of threads.
ROSTER = 500
ROSTER_NOTE_LENGTH = 2000
