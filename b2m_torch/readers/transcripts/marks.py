"""The set phrases of scripts: headings, cuts, entrances and endings."""

import regex

_NUMBER = (
    r"(?:\d+\w?|[IVXL]+|one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|eleven|twelve"
    r"|(?:the\ )?(?:first|second|third|last|\w{3,}th)|premi[eè]re?|\w+i[eè]me|(?:erst|zweit|dritt|viert|fünft|sechst|sieben?t|acht|neunt|zehnt|letzt)e[rs]?"
    r"|prim(?:er)?[oa]|seg[ou]nd[oa]|second[oa]|ter(?:cer|z)[oa]|[cq]uart[oa]|quint[oa])"
)
_ACT = r"(?:act[eou]?s?|akt|atto|aufzug)"
_SCENE = r"(?:sc[eè]n[ea]|scæna|escena|szene|auftritt|tableau)"
_OPENING = r"[\s#_*\[(]*+(?-i:(?=\p{Lu}))"
# "Act one more time" is speech: a heading goes on with punctuation or a capital, if at all.
_CLOSE = r"(?=\s*(?:$|[^\w\s'’?!])|\s+(?-i:\p{Lu}))"


def _numbered(part: str) -> str:
    return rf"{part}\.?\ +{_NUMBER}{_CLOSE} | (?:the\ )?{_NUMBER}\ +{part}(?=[\s._*]*$|\.?\s*[-—:])"


ACT = regex.compile(rf"(?ix){_OPENING}(?:{_numbered(_ACT)})")
SLUGLINE = regex.compile(
    r"[\s\[*_]*+(?:\d+\w?\.?\s+)?(?:(?i:INT|EXT|EST|INT\.?/EXT|I/E)\.|(?:INT|EXT|INT/EXT|I/E|INTERIOR|EXTERIOR)[ :/-])"
)
_HEADING = regex.compile(
    rf"""(?ix){_OPENING}(?:
        {_numbered(_ACT)} | {_numbered(_SCENE)}
        | {_SCENE}[_*]*(?:\s*$|\s*[:\]]|\.?\s*[-–—]|\.\s|\ (?:shifts?|changes?|cuts?|opens|break)\b)
        | (?:new|next)\ scene\b\W*$ | (?:teaser|cold\ open(?:ing)?|induction)\W*$
        | (?:opening|title)\ (?:credits|sequence|titles)\W*$ | blackout\b.*\]$
        | (?-i:(?:\p{{Lu}}+\ )?(?:CUTS?|DISSOLVE|FADE|WIPE|BACK)(?:\ BACK)?\ TO\b(?!\ BLACK)|FADE\ IN\b)
        | (?:cut|dissolve)\ to\ ?:
    )
    | \s*+\[\s*cuts?\ (?:back\ )?to\b
    | \.(?=\p{{L}}) | \#{{1,6}}\ | \s*+>.*TO:$  # Fountain's forced headings and transitions
    | \s*+(?:[-–—*=_~]\ *+){{3,}}$
    """
)
CAST_HEADING = regex.compile(
    r"""(?ix)[\s#_*]*+(?:the\ |list\ of\ )?
    (?:cast(?:\ of\ characters|\ list)?|characters|dramatis\ person(?:ae|æ)|persons|people\ in\ the\ play
    |personnages|distribution|personen|personajes|personaggi)
    (?:\ (?:of|in|represented|de\ la)\b.{0,40})?[\s.:_*]*$"""
)
STAGE_BUSINESS = regex.compile(
    r"""(?x)[\s_>]*+(?:
        (?:Enter|Re-[Ee]nter|ENTER|Exit)\b[,_]*\ (?:.*\b\p{Lu}{2}|\p{Lu}) | Exeunt\b | Exit[._]*$
        | (?:(?:SLOW\ |QUICK\ |THE\ )?CURTAIN(?:\ FALLS)?|Curtain|RIDEAU|VORHANG|BLACKOUT|THE\ END
            |FADE\ (?:OUT|TO\ BLACK)|CUT\ TO\ BLACK|END\ (?:OF\ [\w ]+|CREDITS))[\s.:_<]*$
    )"""
)
ENDING = regex.compile(
    r"[\s_>*\[(]*+(?:THE END|The End|END|FIN|FINIS|ENDE|(?:\w+ )?CURTAIN|Curtain|RIDEAU|Transcriber.s Notes?)[\s.:_<*\])]*$"
)


def is_heading(line: str) -> bool:
    """Whether a line starts an act or a scene, or marks a cut."""
    return bool(_HEADING.match(line) or SLUGLINE.match(line))
