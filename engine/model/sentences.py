"""What a card says of each roll and outcome."""

from collections.abc import Mapping
from typing import Any

from engine.model.conditions import CONDITIONS
from engine.model.events import CheckPurpose, HitPurpose, Outcome, OutcomeName
from engine.model.text import N_

HIT_ROLLS: dict[HitPurpose, str] = {
    "grab": N_("{who} grabs"),
    "second_hand": N_("{who}, second hand"),
    "strike": N_("{who} strikes"),
    "free_attack": N_("{who}, free attack"),
    "punch": N_("{who} punches"),
    "disarm": N_("{who} tries to disarm"),
}

CHECKS: dict[CheckPurpose, str] = {
    "skill": N_("{who}, wrestling skill check"),
    "grappling": N_("{who}, grappling check"),
    "whiplash": N_("{who}, check against whiplash"),
    "slip": N_("{who} works at the ropes"),
}

OUTCOMES: dict[OutcomeName, str | Mapping[Any, str]] = {
    "missed": N_("{who} misses."),
    "dropped": {
        "weapon": N_("{who} drops the weapon."),
        "shield": N_("{who} drops the shield."),
        "object": N_("{who} drops what was in hand."),
    },
    "picked_up": {
        "weapon": N_("{who} picks up the weapon."),
        "shield": N_("{who} picks up the shield."),
        "object": N_("{who} picks up the object."),
    },
    "released": N_("{who} lets go of {target}."),
    "stood": N_("{who} stands up."),
    "left": N_("{who} has left the scene."),
    "out": N_("{who} is out of the fight."),
    "hold_ended": N_("{who} no longer holds {target}."),
    "acts_last": N_("{who} acts last in the new round."),
    "one_hand": N_("{who} has one hand on {target}."),
    "two_hands": N_("{who} has both hands on {target}."),
    "restrained": N_("{target} is restrained."),
    "thrown": N_("{target} is thrown, lands prone, and acts last next round."),
    "taken_down": N_("{target} is taken down. Both are prone."),
    "pinned": N_("{target} is pinned."),
    "pummelling": N_("{who} pummels {target}."),
    "resisted": N_("{who} resists."),
    "disarmed": {
        "shield": N_("{who} loses the shield."),
        "object": N_("{who} loses the object."),
        "": N_("{who} is disarmed."),
    },
    "kept_weapon": {
        "shield": N_("{who} keeps hold of the shield."),
        "object": N_("{who} keeps hold of the object."),
        "": N_("{who} keeps hold of the weapon."),
    },
    "shed_pin": N_("{who} is no longer pinned, but is still down."),
    "shed_restraint": N_("{who} is no longer restrained, but is still held."),
    "broke_free": N_("{who} breaks free of {target}."),
    "still_held": N_("{target} holds on."),
    "declined_free_attack": N_("{who} takes no free attack."),
    "joined": N_("{who} helps {target}."),
    "left_team": N_("{who} stops helping {target}."),
    "strayed": N_("{who} is out of reach, and stops helping {target}."),
    "leads": N_("{who} takes the lead from {target}."),
    "took_over": N_("{who} takes over the hold on {target}."),
    "declared": {
        "grapple": N_("{who} declares: grapple."),
        "escape": N_("{who} declares: escape."),
        "other": N_("{who} declares: other."),
    },
    "locked": N_("{who} locks on to the {detail} of {target}."),
    "lost_grip": N_("{who} fails to keep a grip on {target}."),
    "shaken_off": N_("{target} shakes {who} off."),
    "holding": N_("{who} holds {target} in place."),
    "choking": N_("{who} chokes {target}: round {detail}."),
    "hurting": {
        "neck": N_("{who} twists the neck of {target}."),
        "throat": N_("{who} twists the neck of {target}."),
        "head": N_("{who} batters the head of {target}."),
        "body": N_("{who} squeezes the breath out of {target}."),
        "": N_("{who} wrenches the {detail} of {target}."),
    },
    "passed_out": N_("{who} passes out."),
    "died": N_("{who} dies."),
    "flung": N_("{target} flings {who}, who lands prone."),
    "fumbled": N_("{who} fumbles."),
    "no_free_attack": {
        "unaware": N_("{who} is unaware, and gets no free attack."),
        "unarmed": N_("{who} is unarmed, and gets no free attack."),
        "natural": N_("{who} has only claws or teeth, which get no free attack."),
        "used": N_("{who} has already had the free attack this round."),
        "hindered": N_("{who} cannot strike just now, and gets no free attack."),
    },
    "unresisting": N_("{who} does not resist."),
    "subdued": N_("{who} is subdued."),
    "woke": N_("{who} comes round."),
    "tied": {
        "bound": N_("{who} ties the hands of {target}."),
        "hobbled": N_("{who} ties the feet of {target}."),
        "gagged": N_("{who} gags {target}."),
    },
    "helpless": N_("{who} is helpless."),
    "imposed": {
        "subdued": N_("{who} is subdued."),
        "bound": N_("{who} is bound."),
        "hobbled": N_("{who} is hobbled."),
        "gagged": N_("{who} is gagged."),
    },
    "cannot_hold": N_("{who} is bound, and can hold nothing."),
    "time_passed": N_("An hour or more goes by."),
    "slipped": N_("{who} slips the ropes."),
    "still_tied": N_("{who} is still tied."),
    "untied": N_("{who} unties {target}."),
    "clutched": {
        "hug": N_("{who} hugs {target}."),
        "coils": N_("{who} coils around {target}."),
        "arms": N_("{who} wraps an arm around {target}."),
        "latch": N_("{who} latches on to {target}."),
        "swallow": N_("{who} swallows {target}."),
        "talons": N_("{who} snatches {target} up."),
    },
    "squeezed": {
        "latch": N_("{who} feeds on {target}."),
        "swallow": N_("{who} digests {target}."),
        "talons": N_("{who} tears at {target}."),
        "": N_("{who} squeezes {target}."),
    },
    "shed_clutch": N_("{who} pulls one arm of {target} off, but is still caught."),
    "clutch_ended": N_("{target} is out of the clutch of {who}."),
    "severed": N_("{who} loses an arm that held {target}."),
    "shoved": {
        "hauled": N_("{who} hauls {target} one space."),
        "": N_("{who} shoves {target} one space."),
    },
    "rescued": {
        "shed_pin": N_("{who} is pulled out of the pin of {target}, but is still down."),
        "shed_restraint": N_("{who} is no longer restrained by {target}, but is still held."),
        "shed_clutch": N_("One arm of {target} is pulled off {who}, who is still caught."),
        "broke_free": N_("{who} is pulled free of {target}."),
    },
    "taken_up": N_("{who} takes up {target}."),
    "set_down": N_("{who} no longer carries {target}."),
    "left_aloft": N_(
        "{who} is no longer carried, and is at elevation {detail}. If that is in the air, move "
        "the token down and deal any falling damage."
    ),
    "now_hits": N_(
        "With {detail} for the grapple, the miss is a hit. Its damage is dealt from this card."
    ),
    "now_misses": N_("With {detail} for the grapple, the hit is a miss. Apply no damage."),
    "would_add": N_("The blow deals {detail} more, as {target} is holding on."),
    "would_double": {
        "nothing": N_(
            "A natural 20 on the held deals double: the sheet's damage, and as much again."
        ),
        "dice": N_("A natural 20 on the held deals double. The sheet doubles all but the bonus."),
        "": N_("A natural 20 on the held deals double."),
    },
    "would_subdue": N_("The blow is to subdue, so take no hit points off on the sheet."),
    "would_catch": {
        "hug": N_("Both blows hit, so {who} can hug {target}."),
        "swallow": N_("With that blow {who} can swallow {target}."),
        "": N_("With that blow {who} can catch hold of {target}."),
    },
    "would_sever": N_("If the blow dealt {detail} or more, it cuts off an arm of {target}."),
    "cannot_catch": N_("{who} can no longer catch hold of {target}."),
    "could_not_attack": N_("{who} could not attack, so the roll does not count."),
    "own_dice": N_("Rolled by the player of {who}: {detail}."),
    "ruled": N_("The DM's modifier for {who} counts on this roll."),
    "overdrawn": N_("{who} had no attack left this round."),
    "unread": {
        "target": N_("The roll names no target, and the grapple may change it."),
        "roll": N_("The grapple may change this roll, but how it fell could not be read."),
    },
    "rolled_free_attack": N_("{who} has rolled the free attack on the sheet."),
    "roll_dropped": N_(
        "A roll of {who} was deleted or changed after play had gone on. What it has done stays."
    ),
    "unchanged": N_("No grapple changes this roll."),
    "left_as_rolled": N_("The roll stands as the sheet made it."),
    "shot_into": N_("{who} shoots at {target}, who is in a grapple. It may hit another."),
    "cast_hindered": {
        "grabbed": N_("{who} casts a spell while held."),
        "bound": N_("{who} casts a spell while bound, and cannot gesture."),
        "gagged": N_("{who} casts a spell while gagged, and cannot speak."),
        "bound gagged": N_("{who} casts a spell while bound and gagged."),
    },
    "tally_set": N_("The subduing damage on {who} has been changed."),
    "not_undone": N_("Undo has left {who} out, as something outside the grapple came between."),
    "damage_skipped": N_("The DM skipped the damage to {who}."),
    "hold_set": N_("{who} holds {target}."),
    "lifted": {name: rule.lifted for name, rule in CONDITIONS.items()},
}
"""Each outcome's sentence, in which {detail} is a number or a body part.

A mapping has a sentence for each detail, and its empty key is the fallback.
"""


def sentence_for(outcome: Outcome) -> str:
    sentence = OUTCOMES[outcome.what]
    if isinstance(sentence, str):
        return sentence
    return sentence.get(outcome.detail) or sentence[""]
