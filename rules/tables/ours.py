"""The tables that come with the game. Each can be rolled with ordinary dice."""

from rules.dice.throws import Throw
from rules.tables.table import Row, Table


def _words(text: str) -> Table:
    return Table.of([word.strip() for word in text.split(",")])


def _d66(text: str) -> Table:
    throw = Throw.of(1, 66)
    results = zip(throw.groups[0].values, text.strip().splitlines(), strict=True)
    return Table(tuple(Row(at, at, line.strip()) for at, line in results), throw)


DEEDS = _words("""
    abandon, accuse, ambush, awaken, bargain, beg, besiege, betray, bind, bless,
    boast, borrow, break, bribe, build, burn, bury, carry, celebrate, challenge,
    cleanse, climb, command, confess, count, covet, cross, crown, curse, defy,
    deliver, devour, disguise, divide, doubt, drown, eavesdrop, endure, escape, exile,
    feed, follow, forbid, foretell, forge, forget, forgive, gamble, gather, guard,
    harvest, haunt, heal, hoard, hunt, imitate, imprison, inherit, interrupt, invite,
    kindle, lose, lure, marry, mend, mock, mourn, name, obey, outgrow,
    overthrow, poison, provoke, ransom, recognise, refuse, release, repay, replace, rescue,
    return, reveal, sacrifice, scatter, seal, sell, shelter, smuggle, starve, steal,
    summon, surrender, swear, teach, tame, test, transform, unearth, wait, warn
""")

THINGS = _words("""
    ancestor, apprentice, ash, beast, bell, blood, bone, border, bread, bridge,
    cargo, child, coin, crowd, custom, darkness, dawn, debt, depths, door,
    dream, duty, echo, faith, fame, feast, feud, fever, flame, flock,
    fog, fool, friendship, frost, ghost, giant, gift, grave, guest, heir,
    home, honey, hunger, idol, innocence, iron, island, jealousy, key, kin,
    law, letter, lover, luck, machine, map, market, mask, medicine, memory,
    mercy, mirror, moon, oath, omen, peace, pilgrim, pride, relic, rival,
    road, root, rot, ruin, rumour, salt, scar, seed, servant, shame,
    ship, silence, sleep, soldier, song, star, storm, stranger, swarm, throne,
    tide, tool, tower, trap, truth, twin, voice, weapon, web, witness
""")

GIVEN_NAMES = _words("""
    Abeni, Adric, Ailsa, Amaru, Anselm, Arun, Aveline, Bakari, Berrin, Bettany,
    Bram, Brisa, Cadoc, Calla, Casimir, Chiara, Corvin, Dagny, Darrow, Delphine,
    Dmitar, Dorcas, Ebba, Edrin, Eluned, Emeka, Esker, Farida, Fenn, Fintan,
    Freydis, Galt, Gisla, Goran, Gwenna, Hadiza, Halvard, Hesper, Hob, Idris,
    Ilka, Imre, Isaude, Jarek, Jessamy, Jinhai, Jory, Kasia, Kenji, Keziah,
    Kofi, Lazlo, Leofric, Linnet, Lucan, Maelis, Marit, Mattock, Meilin, Mungo,
    Nadir, Nessa, Niamh, Noll, Oda, Olwen, Orsolo, Osric, Pasha, Perpetua,
    Piran, Priya, Quill, Quenby, Radomir, Rasheed, Renske, Rohese, Sabeth, Sancho,
    Sigrun, Sorrel, Suvi, Tamsin, Tariq, Tekla, Tobiah, Ulric, Una, Valko,
    Vesna, Wystan, Wilmot, Xanthe, Ximena, Yara, Yevgen, Ysolt, Zofia, Zoltan
""")

BYNAMES = _words("""
    Addercott, Alderman, Ashgrove, Barleycorn, Bellwether, Blackthorn, Bracken, Brine, Burdock,
    Candlewick, Carrow, Chaff, Cinder, Coldwater, Corbel, Crake, Culver, Dace, Dimmock, Dray,
    Dunnock, Eastlake, Eelby, Ember, Fallow, Farthing, Fennick, Flint, Foxglove, Gallow, Gannet,
    Garland, Gorse, Greaves, Halfpenny, Harrow, Hawser, Heron, Hollin, Inchcape, Ironside,
    Jackdaw, Juniper, Keel, Kestrel, Kettle, Lackland, Lark, Latchford, Loam, Lovage, Madder,
    Marl, Merriman, Mossop, Nettle, Nightjar, Northey, Oakum, Ostler, Pell, Pennywort, Pike,
    Plover, Quarrel, Quince, Ravel, Reddle, Rook, Rushlight, Sallow, Scrivens, Sedge, Shale,
    Sloe, Starling, Tallow, Tansy, Teasel, Thrupp, Tarn, Umber, Underbough, Vane, Vetch, Wain,
    Warrender, Weir, Whinn, Wick, Winterbourne, Woad, Wrack, Wren, Yarrow, Yaxley, Yew, Youngblood,
    Zeal, Zephyr
""")

TRADES = _words("""
    actor, alchemist, almoner, armourer, astrologer, bailiff, baker, barber, bear keeper,
    beekeeper, beggar, bell ringer, bodyguard, bookbinder, bounty hunter, brewer, burglar, butcher,
    candle maker, caravan master, card sharp, carpenter, charcoal burner, clerk, cobbler, cook,
    courier, dancer, deserter, diplomat, dog breeder, drover, duellist, dyer, eel catcher,
    executioner, exorcist, falconer, fence, ferry keeper, fiddler, forester, forger,
    fortune teller, gaoler, gardener, glassblower, goatherd, gravedigger, herald, herbalist,
    hermit, horse dealer, innkeeper, interpreter, jeweller, knight, lamplighter, locksmith,
    magistrate, mapmaker, mason, matchmaker, mercenary, midwife, miller, miner, moneylender,
    mountain guide, novice, pearl diver, pedlar, perfumer, pirate, poacher, poet, potter, priest,
    puppeteer, rag picker, rat catcher, relic seller, river pilot, sailor, salt trader, shipwright,
    smith, spy, steward, surgeon, tanner, tax collector, tinker, tomb robber, tutor,
    washer of the dead, watch sergeant, weaver, well digger, witch
""")

MANNERS = _d66("""
    agrees with everything and does none of it
    answers each question with a proverb
    apologises before every threat
    bargains over the smallest favour
    blunt, and usually right
    boasts of a past that keeps changing
    calls everyone cousin
    cheerful in the face of any horror
    counts the exits
    courteous to a frightening degree
    eats through every conversation
    falls asleep at the worst moments
    finishes your sentences, wrongly
    flatters, then watches what it does
    forever mending something
    generous with other people’s things
    gentle with animals, curt with the rest
    hums when lying
    in deep mourning, and will not say for whom
    keeps a tally of every slight
    laughs a moment too late
    never quite sober
    overdressed and underfed
    quotes a dead mother’s advice
    reads omens in everything
    remembers you from somewhere
    shy until the talk turns to work
    speaks so softly that you must lean in
    stands far too close
    still, and slow to blink
    takes every joke as fact
    talks to someone who is not there
    tired beyond caring
    trades gossip like coin
    will bet on anything
    writes down all that you say
""")

WANTS = _d66("""
    a brother brought home, willing or not
    a curse passed on to someone else
    a debt forgotten before the new moon
    a letter back before it is read
    a rival shamed in public
    a seat at the high table
    a witness kept quiet
    an apology, twenty years late
    an escort, and no questions
    an heir worth the name
    medicine that only the enemy has
    one last great piece of work
    proof that the monster was real
    someone else to take the blame
    the family house back
    the old ruler restored
    the truth about a drowning
    to be believed
    to be rid of a gift
    to break an engagement and stay alive
    to bury a friend in forbidden ground
    to buy a prisoner’s freedom
    to confess, but not to a priest
    to feed too many mouths
    to find who has been leaving the flowers
    to get a child out of town
    to go on passing for someone else
    to hear a certain song again
    to keep a door shut
    to learn what you are really here for
    to leave with you, tonight
    to repay a kindness in secret
    to see the sea before the end
    to sell something before its owner comes
    to stop a war that would be good for trade
    your name on a petition
""")

PLACES = _d66("""
    a barrow under thorn trees
    a bathhouse over a hot spring
    a battlefield gone to poppies
    a beacon tower
    a bridge with houses on it
    a burnt library
    a causeway that the tide covers
    a cave behind a waterfall
    a cistern full of pillars
    a crossroads inn
    a dry canal
    a ferry landing
    a fighting pit
    a foundry
    a gaol cut into a cliff
    a garden of poisons
    a hunting lodge
    a market held on boats
    a monastery on a spire of rock
    a mountain pass
    an observatory
    an orchard run wild
    an ossuary
    a palace that was never finished
    a plague village
    a ring of standing stones
    a roadside shrine
    a salt mine
    a ship aground far from water
    a smugglers’ cellar
    a stilt town in the marsh
    a theatre
    a toll gate
    a tree as big as a keep
    a watermill
    a winter camp of herders
""")

FEATURES = _d66("""
    abandoned in the middle of a meal
    barricaded from the inside
    built round something much older
    claimed by two families
    crowded with people who have fled
    decked out for a wedding
    far colder than it should be
    for sale, and suspiciously cheap
    guarded by children
    half under water
    home to one stubborn survivor
    hung with hundreds of small bells
    just as you once dreamed it
    lit by lamps that nobody tends
    loud with crows
    marked with fresh chalk signs
    missing from every map
    newly robbed
    occupied by unpaid soldiers
    on the point of collapse
    patrolled by something that drags its feet
    sacred to a god with one worshipper
    scrubbed clean in a hurry
    shut by order of the crown
    smelling of smoke, with no fire
    swallowed by pale fungus
    the scene of a trial
    thick with bees
    used as a lair, and lately
    watched from a distance
    where a truce holds, barely
    where digging goes on all night
    where iron rusts in an hour
    where no one will give their name
    where the dead are left their share
    where you are expected
""")

TWISTS = _d66("""
    A friend has already made a deal with the other side.
    A second party wants the same thing, and is ahead.
    An enemy asks for your help, and means it.
    An old debt is called in, here and now.
    A bystander knows your real name.
    A message arrives that was meant for someone else.
    Fire breaks out.
    Help comes, at a price you would not have agreed to.
    It is a trap, but not for you.
    It was moved last night.
    Someone has been doing deeds in your name.
    Someone thought dead walks in.
    Someone you wronged is in charge here.
    Something you carry is not what you took it for.
    Something that was asleep is listening.
    The deadline is today.
    The danger is only fleeing from something worse.
    The guide has never been here before.
    The law arrives, with the wrong idea.
    The leader falls, and everyone looks to you.
    The one you came to save does not want to go.
    The prize is alive.
    The reward does not exist.
    The rumour was true, except for the part that matters.
    The victim began it.
    The way back is gone.
    The weather turns, and shuts you in together.
    There is a child in the middle of it.
    Today is a holy day, and its rule binds you too.
    Two of your troubles turn out to be one.
    What you did last time worked far too well.
    You are mistaken for someone important.
    You have been followed since the start.
    Your best tool breaks or goes missing.
    Your foes fall out among themselves.
    A small kindness of yours is repaid, just in time.
""")

HOW_MUCH = Table(
    (
        Row(2, 2, "None at all"),
        Row(3, 3, "Barely a trace"),
        Row(4, 5, "Less than you expected"),
        Row(6, 8, "About what you expected"),
        Row(9, 10, "More than you expected"),
        Row(11, 11, "Twice as much, at least"),
        Row(12, 12, "So much that it changes everything"),
    ),
    Throw.of(2, 6),
)
