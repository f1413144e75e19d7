"""The words for each move, roll and outcome."""

from engine import CheckPurpose, Condition, Grip, HitPurpose, Lock, Move, MoveName, OutcomeName

MOVE_HINTS: dict[MoveName, str] = {
    "grab": "Roll to get a grip. It needs a free hand.",
    "restrain": "Opposed roll. The restrained cannot strike or punch.",
    "throw": "Opposed roll at -4. The thrown take 1d2, land prone and act last.",
    "take_down": "Opposed roll at -2. Both go to the ground, where a pin is open.",
    "pin": "Opposed roll. The pinned can only try to escape.",
    "crush": "Once a round, damage to the pinned with no roll to hit.",
    "pummel": "Give up the pin for a flurry of punches at +4.",
    "disarm": "Roll to hit, and the foe must roll to keep the weapon.",
    "escape": "Opposed roll. A win sheds the pin, else the restraint, else the hold.",
    "assist": "Add 3 and any Strength bonus to the leader's rolls.",
    "declare": "Say what you will do this round.",
    "hold": "Keep the foe in place, with AC 4 worse.",
    "choke": "Three rounds of it and the foe passes out.",
    "hurt": "1d6 + 1 and any Strength bonus, with no roll to hit.",
    "strike": "Attack with a weapon.",
    "punch": "Attack with a hand that is not gripping.",
    "drop": "Free the hand. It costs no attack.",
    "pick_up": "Take it up again. It costs an attack.",
    "release": "Let go. It costs no attack.",
    "stand": "Get up. It costs no attack.",
}

HIT_ROLLS: dict[HitPurpose, str] = {
    "grab": "{who} grabs",
    "second_hand": "{who}, second hand",
    "strike": "{who} strikes",
    "free_attack": "{who}, free attack",
    "punch": "{who} punches",
    "disarm": "{who} goes for the weapon",
}

CHECKS: dict[CheckPurpose, str] = {
    "skill": "{who}, wrestling skill check",
    "grappling": "{who}, grappling check",
    "whiplash": "{who}, check against whiplash",
}

OUTCOMES: dict[OutcomeName, str] = {
    "missed": "{who} misses.",
    "dropped": "{who} drops the {detail}.",
    "picked_up": "{who} picks up the {detail}.",
    "released": "{who} lets go of {target}.",
    "stood": "{who} stands up.",
    "out": "{who} is out of the fight.",
    "hold_ended": "{who} no longer holds {target}.",
    "one_hand": "{who} has one hand on {target}.",
    "two_hands": "{who} has both hands on {target}.",
    "restrained": "{target} is restrained.",
    "thrown": "{target} is thrown, lands prone, and acts last next round.",
    "taken_down": "{target} is taken down. Both are prone.",
    "pinned": "{target} is pinned.",
    "pummelling": "{who} pummels {target}.",
    "resisted": "{who} resists.",
    "disarmed": "{who} is disarmed.",
    "kept_weapon": "{who} keeps hold of the weapon.",
    "shed_pin": "{who} is no longer pinned, but is still down.",
    "shed_restraint": "{who} is no longer restrained, but is still held.",
    "broke_free": "{who} breaks free of {target}.",
    "still_held": "{target} holds on.",
    "declined_free_attack": "{who} takes no free attack.",
    "joined": "{who} helps {target}.",
    "left_team": "{who} stops helping {target}.",
    "leads": "{who} takes the lead from {target}.",
    "took_over": "{who} takes over the hold on {target}.",
    "declared": "{who} declares: {detail}.",
    "locked": "{who} locks on to the {detail} of {target}.",
    "shaken_off": "{target} shakes {who} off.",
    "holding": "{who} holds {target} in place.",
    "choking": "{who} chokes {target}: round {detail}.",
    "hurting": "{who} wrenches the {detail} of {target}.",
    "passed_out": "{who} passes out.",
    "died": "{who} dies.",
    "flung": "{target} flings {who}, who lands prone.",
    "fumbled": "{who} fumbles.",
    "hold_set": "{who} holds {target}.",
    "lifted": "{who} is no longer {detail}.",
}

CONDITIONS: dict[Condition, str] = {
    "grabbed": "Cannot walk away, unless much larger than all who hold on.",
    "grappling": "Holds a foe or helps one who does, and cannot walk away without letting go.",
    "restrained": "Cannot strike, punch, throw, take down or disarm. Applied in the grapple panel.",
    "taken_down": "Escapes at -2, and cannot stand. Applied in the grapple panel.",
    "pinned": "Can only try to escape, at -4.",
    "pummelled": "Escapes at -2, and strikes or punches at -4.",
    "held": "A natural 20 against this creature deals double damage.",
    "choked": "Passes out in the third round of choking.",
    "prone": "On the ground. Wrestling adds no modifier for it.",
    "unconscious": "Makes no move until the DM wakes this creature.",
    "dead": "Out of the fight.",
}


def spaced(name: str) -> str:
    return name.replace("_", " ")


def move_label(move: Move) -> str:
    if move.name in ("drop", "pick_up"):
        return f"{spaced(move.name).capitalize()} {move.item}"
    if move.name == "declare" and move.intent:
        return f"Declare {move.intent}"
    if move.name == "release" and not move.target:
        return "Stop helping"
    return spaced(move.name).capitalize()


def grip_label(grip: Grip) -> str:
    """Such as "2 hands, pinned" or "neck, choke 2"."""
    if isinstance(grip, Lock):
        return f"{grip.part}, {grip.mode}" + (f" {grip.choke_count}" if grip.choke_count else "")
    words = ["1 hand" if grip.hands == 1 else "2 hands"]
    if grip.on_ground:
        words.append(spaced(grip.position))
    if grip.restrained:
        words.append("restrained")
    return ", ".join(words)
