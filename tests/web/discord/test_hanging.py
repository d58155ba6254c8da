import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.discord_stand_in import discord as discord
from traitsheet.discord import posting, webhooks
from traitsheet.discord.failures import Failed, Wait
from traitsheet.discord.subjects import OfHero


def post(hero):
    try:
        posting.post_live(hero)
    finally:
        connection.close()


@pytest.mark.django_db(transaction=True)
def test_hanging_posts_hold_two_threads_and_no_lock(owner, discord):
    sheets = [owner.paste() for _ in range(3)]
    heroes = [OfHero(sheet.character) for sheet in sheets]
    for hero in heroes:
        webhooks.connect(hero, discord.address)
    discord.troubles = ["hang", "hang"]
    with ThreadPoolExecutor(2) as pool:
        hanging = []
        for hero, why in zip(heroes, ("Another post", "Other posts"), strict=False):
            hanging.append(pool.submit(post, hero))
            while len(discord.calls) < len(hanging) and not hanging[-1].done():
                time.sleep(0.01)
            with pytest.raises(Wait, match=why):
                posting.post_live(heroes[2] if len(hanging) == 2 else hero)
        sheets[0].do("begin_play")
        assert not any(one.done() for one in hanging)
        discord.released.set()
    assert all(isinstance(one.exception(), Failed) for one in hanging)
    assert posting.post_live(heroes[2])
