from tests.web.visitors import words

SURGEON = "ship's surgeon who drinks too much and never forgets a face"
OFFER = "Make them traits?"


def page_of(draft):
    return words(draft.visitor.read(draft.url))


def test_nothing_is_wrong_with_a_draft_until_it_has_a_trait(owner):
    draft = owner.start()
    page = page_of(draft)
    assert "to mend" not in page
    assert "needs an archetype" not in page
    assert page.count("lower is better") == 1
    draft.do("add_trait", line="wiry +2")
    assert "1 thing to mend" in page_of(draft)
    assert "needs an archetype" in page_of(draft)


def test_begin_play_says_what_it_will_keep(owner):
    draft = owner.start()
    draft.do("add_trait", line="drover +4", kind="archetype")
    assert "Begin play keeps 9 points for later" in page_of(draft)
    draft.do("begin_play")
    assert draft.hero.bank == 9


def test_each_preset_says_what_it_gives(draft):
    dialog = words(draft.visitor.partial(f"{draft.url}?dialog=house_rules"))
    assert "Standard 11 points, up to +3 a trait, and up to 6 more from flaws" in dialog
    assert "Flat 10 points, up to +5 a trait, and up to 5 more from flaws" in dialog


def test_each_answer_to_the_offer_is_one_step_of_undo(owner):
    draft = owner.start()
    draft.do("add_trait", line=SURGEON, kind="archetype")
    whole = draft.hero.traits
    draft.do("take_clause", clause="drinks too much", to="flaw")
    assert OFFER in page_of(draft)
    draft.do("undo")
    assert draft.hero.traits == whole
    draft.do("keep_sentence")
    assert OFFER not in page_of(draft)
    draft.do("undo")
    assert OFFER in page_of(draft)


def test_what_was_filled_in_goes_with_its_undo(owner):
    draft = owner.start()
    draft.do("fill_in", backstory="false")
    assert "Filled in the rest. The name" in page_of(draft)
    draft.do("undo")
    assert "Write a backstory too?" not in page_of(draft)
