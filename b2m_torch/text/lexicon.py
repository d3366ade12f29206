"""The small words around names, folded and without accents. Mostly English and French."""

from b2m_torch.text.tokens import word_set

ARTICLES = word_set("the le la les l el los las der die das il")
PARTICLES = word_set("of de du des d van von di da del della bin ibn")

# A title's other spellings.
SPELLINGS = {
    "mister": "mr",
    "missus": "mrs",
    "doctor": "dr",
    "prof": "professor",
    "capt": "captain",
    "rev": "reverend",
    "lt": "lieutenant",
    "sgt": "sergeant",
    "saint": "st",
    "m": "monsieur",
    "mme": "madame",
    "mlle": "mademoiselle",
}
# Short forms whose full stop ends no sentence.
SHORT_FORMS = word_set("mr mrs ms messrs dr st prof rev capt col gen lt sgt mme mlle mm sr sra mt")

MEN_TITLES = word_set(
    """mr master sir ser lord king prince duke earl count viscount baron marquis squire father
    brother uncle grandpa khal maester septon monsieur monseigneur maitre sire roi duc comte pere
    frere oncle herr graf don senor signor"""
)
WIFE_TITLES = word_set("mrs madame frau senora signora")
MAIDEN_TITLES = word_set("miss mademoiselle fraulein senorita signorina")
WOMEN_TITLES = (
    WIFE_TITLES
    | MAIDEN_TITLES
    | word_set(
        """ms madam mistress lady dame queen princess duchess countess baroness marchioness widow
        mother sister aunt auntie granny grandma septa reine princesse duchesse comtesse mere soeur
        tante dona"""
    )
)
TITLES = (
    MEN_TITLES
    | WOMEN_TITLES
    | word_set(
        """dr professor reverend parson bishop cardinal judge inspector constable detective officer
        captain colonel col general major lieutenant sergeant corporal admiral commander governor
        president senator magister nurse cousin grand docteur capitaine abbe"""
    )
)
# "Old Nan" and "White Rabbit" have no first name.
EPITHETS = word_set(
    "old young little big great fat mad mock hot red white black grey gray green blue first second"
)
# "Wine Merchant" is a part in a film, with no first name or surname.
ROLES = word_set(
    """man woman boy girl child guard guardsman soldier messenger scout servant maid steward
    stableboy merchant crone urchin assassin officer clerk driver waiter waitress voice"""
)


def titles_clash(one: str | None, other: str | None) -> bool:
    """Whether two titles can't belong to one person, like Mr and Mrs, or Mrs and Miss."""
    return any(
        (one in these and other in those) or (one in those and other in these)
        for these, those in ((MEN_TITLES, WOMEN_TITLES), (WIFE_TITLES, MAIDEN_TITLES))
    )
