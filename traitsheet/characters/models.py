"""The tables of a hero. `rows` maps them to the rules' `Hero` and back."""

import secrets
from typing import Any, ClassVar, Literal

from django.db import models
from django.db.models import CheckConstraint, Q, UniqueConstraint
from django.urls import reverse
from django.utils import timezone

from rules.base import limits
from traitsheet.accounts.models import Player
from traitsheet.characters.search_words import SearchWordsField

HISTORY_FORMAT = 1


def new_id() -> str:
    return "".join(secrets.choice("23456789abcdefghjkmnpqrstuvwxyz") for _ in range(10))


class Shelf(models.TextChoices):
    ACTIVE = "active"
    RETIRED = "retired"
    DELETED = "deleted"


ShelfName = Literal["active", "retired", "deleted"]


class Character(models.Model):
    id = models.CharField(primary_key=True, max_length=10, default=new_id)
    player = models.ForeignKey(Player, models.CASCADE, related_name="characters")
    creation_key = models.CharField(max_length=64, null=True)  # noqa: DJ001
    version = models.PositiveIntegerField(default=0)
    updated_at = models.DateTimeField(default=timezone.now)
    # The numbers of the entries that Redo would bring back, the next one last.
    redo = models.JSONField(default=list)
    # Digests of the latest requests that left no entry to hold their key.
    receipts = models.JSONField(default=list)

    name = models.CharField(max_length=limits.NAME_LENGTH)
    hp = models.PositiveIntegerField(default=0)
    xp = models.PositiveIntegerField(default=0)
    bank = models.PositiveIntegerField(default=0)
    # Every field of the hero that has no column or table of its own.
    state = models.JSONField(default=dict)

    # Outside the history.
    shelf = models.CharField(max_length=7, choices=Shelf, default=Shelf.ACTIVE)
    notes = models.TextField(default="")
    share_token = models.CharField(max_length=32, null=True, unique=True)  # noqa: DJ001
    # The owner has revoked a link, so merely opening Share makes no other.
    share_revoked = models.BooleanField(default=False)
    # Which of the log, the journal and growth the link shows.
    share_extras = models.JSONField(default=list)
    # Names the present portrait in its address. Empty if there is none.
    portrait_tag = models.CharField(max_length=16, default="")
    # Changes with the names of the people and threads. Empty if there never were any.
    roster_tag = models.CharField(max_length=16, default="")
    # How each line of a pasted hero was read, until the player puts it away.
    reading = models.JSONField(null=True)
    # The fields of `lineage.Lineage`. Empty unless the hero has a successor, or is one.
    lineage_tag = models.CharField(max_length=16, default="")
    lineage_follows = models.CharField(max_length=16, default="")
    lineage_follows_name = models.CharField(max_length=limits.NAME_LENGTH, default="")

    class Meta:
        constraints = [
            UniqueConstraint(fields=["player", "creation_key"], name="character_made_once"),
            CheckConstraint(condition=Q(shelf__in=Shelf.values), name="character_on_a_shelf"),
        ]

    def __str__(self) -> str:
        return self.name or self.id

    @property
    def portrait_url(self) -> str:
        """The owner's address for the portrait, or nothing."""
        return self.portrait_tag and f"{reverse('portrait', args=[self.id])}?v={self.portrait_tag}"


class Portrait(models.Model):
    """In the database, so that no server holds a file that another lacks."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.character_id}"


class PartRow(models.Model):
    """The other columns have the names of the part's fields in `rules`."""

    character = models.ForeignKey(Character, models.CASCADE, db_index=False)
    part_id = models.PositiveIntegerField()
    position = models.PositiveIntegerField()

    class Meta:
        abstract = True
        constraints: ClassVar[list[Any]] = [
            UniqueConstraint(fields=["character", "part_id"], name="%(class)s_has_its_own_id")
        ]


class Trait(PartRow):
    name = models.CharField(max_length=limits.NAME_LENGTH)
    kind = models.CharField(max_length=16)
    positive = models.SmallIntegerField()
    negative = models.SmallIntegerField()
    hp = models.CharField(max_length=8, null=True)  # noqa: DJ001
    ac = models.CharField(max_length=8, null=True)  # noqa: DJ001
    attack = models.BooleanField()
    quick_death = models.BooleanField()
    origin = models.CharField(max_length=8)
    split_at_zero = models.BooleanField(default=False)
    note = models.TextField(default="")
    own_short_name = models.CharField(max_length=limits.NAME_LENGTH, default="")

    class Meta(PartRow.Meta):
        constraints = [
            *PartRow.Meta.constraints,
            CheckConstraint(
                condition=Q(positive__range=(0, limits.VALUE), negative__range=(-limits.VALUE, 0)),
                name="trait_sides_in_range",
            ),
            UniqueConstraint(
                fields=["character", "kind"],
                condition=~Q(kind="regular"),
                name="trait_one_archetype_of_each_kind",
            ),
            UniqueConstraint(
                fields=["character"], condition=Q(attack=True), name="trait_one_attack_bonus"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Condition(PartRow):
    name = models.CharField(max_length=limits.NAME_LENGTH)
    value = models.SmallIntegerField()
    ac = models.BooleanField()
    always = models.BooleanField(default=False)
    scene = models.BooleanField(default=False)
    track = models.JSONField(null=True)

    class Meta(PartRow.Meta):
        constraints = [
            *PartRow.Meta.constraints,
            CheckConstraint(
                condition=Q(value__range=(-limits.VALUE, limits.VALUE)), name="condition_in_range"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Level(PartRow):
    number = models.PositiveSmallIntegerField()
    hp = models.PositiveIntegerField()
    working = models.TextField()
    next_xp = models.PositiveIntegerField(null=True)

    class Meta(PartRow.Meta):
        constraints = [
            *PartRow.Meta.constraints,
            UniqueConstraint(fields=["character", "number"], name="level_reached_once"),
            CheckConstraint(condition=Q(hp__gte=1), name="level_gives_hp"),
            CheckConstraint(condition=Q(number__range=(1, limits.LEVEL)), name="level_in_range"),
        ]

    def __str__(self) -> str:
        return f"Level {self.number}"


class Purchase(PartRow):
    level = models.PositiveSmallIntegerField()
    # A part id, not a foreign key: the record outlives a trait that the story takes away.
    trait = models.PositiveIntegerField(null=True)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    side = models.CharField(max_length=8)
    split = models.BooleanField()
    reason = models.CharField(max_length=limits.NAME_LENGTH)

    def __str__(self) -> str:
        return self.name


class Standing(models.TextChoices):
    DONE = "done"
    UNDONE = "undone"
    # Cannot be undone: the hero's making, and the record of an Undo or a Redo.
    FIXED = "fixed"
    # An edit that was joined with the next or the last edit of the same text.
    FOLDED = "folded"
    # A journal entry that the player removed. Its text is gone.
    REMOVED = "removed"


# Never shown or exported. The rows stay so that a late repeat of their key does nothing.
HIDDEN = (Standing.FOLDED, Standing.REMOVED)


class Entry(models.Model):
    """One line of the history. `before` and `after` are patches of `rules.sheet.patches`."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="entries", db_index=False)
    # The version of the hero that this entry made.
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=64, null=True)  # noqa: DJ001
    format = models.PositiveSmallIntegerField(default=HISTORY_FORMAT)
    at = models.DateTimeField(default=timezone.now)
    # Empty for the hero's own player.
    actor = models.CharField(max_length=limits.NAME_LENGTH, default="")
    standing = models.CharField(max_length=7, choices=Standing, default=Standing.DONE)
    topic = models.CharField(max_length=16)
    verb = models.CharField(max_length=40)
    action = models.JSONField(default=dict)
    field_edited = models.TextField(default="")
    summary = models.TextField()
    detail = models.TextField(default="")
    rolls = models.JSONField(default=list)
    # Of `rules.events`. An entry with none is shown as its words.
    events = models.JSONField(default=list)
    own_dice = models.BooleanField(default=False)
    # The browser threw the dice, while the server was away.
    offline = models.BooleanField(default=False)
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    # The whole hero afterwards, at a milestone.
    snapshot = models.JSONField(null=True)

    # The journal, which Undo leaves alone: the player's own Markdown, and their deeds.
    text = models.TextField(default="")
    deed = models.BooleanField(default=False)
    # The ids of the traits that a deed speaks for.
    deed_traits = models.JSONField(default=list)

    search_words = SearchWordsField(default="")

    class Meta:
        constraints = [
            UniqueConstraint(fields=["character", "number"], name="entry_has_its_own_number"),
            UniqueConstraint(fields=["character", "key"], name="entry_happens_once"),
        ]
        indexes = [
            models.Index(fields=["character", "standing", "number"], name="entry_to_undo"),
            models.Index(fields=["character", "verb", "standing", "number"], name="entry_by_verb"),
        ]

    def __str__(self) -> str:
        return self.summary


class RosterItem(models.Model):
    """A person or a thread of a hero's story. Like the notes, private and outside the history."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="roster")
    kind = models.CharField(max_length=6)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    note = models.TextField(default="")
    closed = models.BooleanField(default=False)
    # The sessions whose recaps tell of it, or 0.
    noted_in = models.PositiveIntegerField(default=0)
    closed_in = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name


class OwnTable(models.Model):
    """A player's table, as they pasted it. `die` and `results` spare a list from reading it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tables")
    creation_key = models.CharField(max_length=64, null=True)  # noqa: DJ001
    name = models.CharField(max_length=limits.NAME_LENGTH)
    text = models.TextField()
    die = models.CharField(max_length=20)
    results = models.PositiveSmallIntegerField()
    # What the player chose about how to read it: the fields of `Choices` that are set.
    choices = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = [UniqueConstraint(fields=["player", "creation_key"], name="table_made_once")]

    def __str__(self) -> str:
        return self.name
