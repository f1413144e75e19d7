"""Splits a large fight into the small groups that its grips and teams make.

A move reads every wrestler of the fight that it is given, so a crowd is never given whole.
"""

from collections import defaultdict

from msgspec.structs import replace

from engine.model.state import Fight


class Groups:
    def __init__(self, fight: Fight) -> None:
        self.whole = replace(fight, wrestlers={})
        """The whole fight, whose dict of wrestlers is updated in place."""
        self.linked: defaultdict[str, dict[str, None]] = defaultdict(dict)
        """The wrestlers to whom each wrestler is or has been linked."""
        self.put_back(fight)

    def around(self, *members: str) -> Fight:
        """Return the fight of these wrestlers, and of all who are linked to them."""
        everyone, group, queue = self.whole.wrestlers, {}, list(members)
        for who in queue:
            if who not in group:
                group[who] = everyone[who]
                queue += self.linked.get(who, ())
        return replace(self.whole, wrestlers=group)

    def put_back(self, group: Fight) -> None:
        self.whole.wrestlers.update(group.wrestlers)
        for who, each in group.wrestlers.items():
            for other in each.links():
                self.linked[who][other] = self.linked[other][who] = None
