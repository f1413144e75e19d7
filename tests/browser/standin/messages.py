"""Attacks and spells as each game system posts them. The shapes are read from their source."""

from copy import copy
from html import escape
from typing import Self

from tests.browser.standin.client import Client
from tests.browser.standin.schema import Doc
from tests.browser.standin.world import World


def _roll(faces: list[int], bonus: int, prefix: str = "") -> Doc:
    """A d20 and a bonus. Two faces are rolled with advantage."""
    kept = faces.index(max(faces))
    results = [{"result": face, "active": at == kept} for at, face in enumerate(faces)]
    keep = ["kh"] * (len(faces) > 1)
    terms = [
        {"class": f"{prefix}Die", "number": len(faces), "faces": 20, "results": results,
         "modifiers": keep},
        {"class": "OperatorTerm", "operator": "+"},
        {"class": "NumericTerm", "number": bonus},
    ]  # fmt: skip
    return {
        "class": f"{prefix}Roll",
        "formula": f"{len(faces)}d20{''.join(keep)} + {bonus}",
        "total": max(faces) + bonus,
        "evaluated": True,
        "terms": [term | {"evaluated": True} for term in terms],
    }


def _rendered(sides: int, face: int, bonus: int) -> str:
    """A roll as Foundry itself draws one."""
    return f"""<div class="dice-roll"><div class="dice-result">
      <div class="dice-formula">1d{sides} + {bonus}</div>
      <div class="dice-tooltip" hidden><div class="wrapper"><section class="tooltip-part">
        <div class="dice"><ol class="dice-rolls">
          <li class="roll die d{sides}">{face}</li></ol></div>
      </section></div></div>
      <h4 class="dice-total">{face + bonus}</h4></div></div>"""


class Sheet:
    """One token's sheet, open in one browser. `more` is further data of the message."""

    def __init__(self, world: World, client: Client, token: str) -> None:
        self._world, self._client, self._token = world, client, token
        self.last = ""  # The UUID of the message that was last posted.
        self._edited: str | None = None
        _, scene, _, token_id = token.split(".")
        stored = world.get(token)
        self._speaker = {
            "scene": scene, "token": token_id, "actor": stored["actorId"], "alias": stored["name"],
        }  # fmt: skip

    def editing(self, message: str) -> Self:
        """Return a sheet whose rolls rewrite this message, as a reroll module's do."""
        sheet = copy(self)
        sheet._edited = message
        return sheet

    def _item(self, name: str) -> Doc:
        item = next(
            each for each in self._world.actor(self._token)["items"] if each["name"] == name
        )
        uuid = f"{self._world.actor_uuid(self._token)}.Item.{item['_id']}"
        return {"id": item["_id"], "type": item["type"], "uuid": uuid}

    async def _post(self, data: Doc) -> None:
        script = """async ({ rolls = [], ...data }, edited) => {
            data.rolls = rolls.map(Roll.fromData);
            const old = foundry.utils.fromUuidSync(edited);
            return (await (old?.update(data) ?? ChatMessage.create(data)))?.uuid ?? edited;
        }"""
        self.last = await self._client.run(script, data, self._edited)

    async def ose(
        self, weapon: str, target: str | None, face: int, damage: int | None, **more: object
    ) -> None:
        """It has no `rolls`, and shows `damage` only if it takes the roll for a hit."""
        item = self._item(weapon)["id"]
        name = target and escape(self._world.get(target)["name"])
        aimed = f'<div class="chat-target" data-id="{target}">vs {name}</div>' if target else ""
        dealt = f'<div class="damage-roll">{_rendered(8, damage, 0)}</div>' if damage else ""
        content = f"""<div class="ose chat-card item-card" data-item-id="{item}">
          <div class="ose chat-block">
            <div class="flexrow chat-header">
              <div class="chat-title">Attacks with {weapon}</div></div>
            {aimed}
            <div class="blindable" data-blind="">
              <div class="chat-details"><div class="roll-result"></div></div>
              <div>{_rendered(20, face, 0)}</div>{dealt}
            </div></div></div>"""
        flags = {"ose": {"roll": "attack", "itemId": item}}
        await self._post({"speaker": self._speaker, "content": content, "flags": flags} | more)

    async def ose_spell(self, spell: str) -> None:
        item = self._item(spell)["id"]
        content = f'<div class="ose chat-card item-card" data-item-id="{item}">{spell}</div>'
        await self._post({"speaker": {"actor": self._speaker["actor"]}, "content": content})

    async def fantastic_depths(
        self, item: str, hits: dict[str, bool], face: int | None, kind: str = "melee"
    ) -> None:
        """It has no speaker. A spell has no `face`."""
        linked = self._world.get(self._token)["actorLink"]
        flags = {
            "owneruuid": self._world.actor_uuid(self._token) if linked else self._token,
            "itemuuid": self._item(item)["uuid"],
            "damageRoll": {"damageFormula": "1d8", "hasDamage": True, "attackType": kind},
            "targets": [{"targetuuid": target, "success": hit} for target, hit in hits.items()],
        }
        content = f'<div class="attack-desc">{item}</div>{_rendered(20, face, 0) if face else ""}'
        rolls = [_roll([face], 0)] if face else []
        await self._post({"content": content, "rolls": rolls, "flags": {"fantastic-depths": flags}})

    async def fantastic_depths_shown(self, item: str) -> None:
        flags = {
            "owneruuid": self._world.actor_uuid(self._token),
            "itemuuid": self._item(item)["uuid"],
        }
        content = f'<div class="bordered"><div class="item-name">{item}</div></div>'
        await self._post({"content": content, "flags": {"fantastic-depths": flags}})

    async def dnd5e(
        self, version: int, item: str, acs: dict[str, int], faces: list[int], bonus: int = 0
    ) -> None:
        """With no `faces`, the card that comes of using an item."""
        used: Doc = {"speaker": self._speaker, "content": item}
        if faces:
            used["rolls"] = [_roll(faces, bonus, "D20")]
        if version >= 6:
            targets = [
                {"token": at, "actor": self._world.actor_uuid(at), "ac": acs[at]} for at in acs
            ]
            system = {"item": self._item(item), "targets": targets, "mode": "oneHanded"}
            await self._post(used | {"type": "attack" if faces else "usage", "system": system})
            return
        targets = [{"uuid": self._world.actor_uuid(at), "ac": ac} for at, ac in acs.items()]
        flags: Doc = {"item": self._item(item), "targets": targets}
        if faces:
            flags |= {"messageType": "roll", "roll": {"type": "attack", "attackMode": "oneHanded"}}
        await self._post(used | {"type": "base" if faces else "usage", "flags": {"dnd5e": flags}})

    async def basic_fantasy(self, weapon: str, face: int, bonus: int) -> None:
        flavor = f'<span class="chat-item-name">Roll: Melee attack with {weapon}</span>'
        rolled = {"content": str(face + bonus), "rolls": [_roll([face], bonus)]}
        await self._post(rolled | {"speaker": self._speaker, "flavor": flavor})

    async def adnd2e(self, weapon: str, face: int, *, hit: bool, card: str = "attack-roll") -> None:
        """A creature's attack, or a "martial-arts-attack". Neither has flags."""
        content = f"""<div class="adnd2e chat-card {card}">
          <header><div><h3>{self._speaker["alias"]} \N{EM DASH} {weapon}</h3></div></header>
          <p class="result {"hit" if hit else "miss"}">{"Hit" if hit else "Miss"}</p></div>"""
        await self._post(
            {"speaker": self._speaker, "content": content, "rolls": [_roll([face], 0)]}
        )
