"""What is due on a wrestler's turn. It names nobody, so every browser may have it."""

from engine import Fight, Lock, Move, referee


def reminders(fight: Fight, who: str) -> list[str]:
    def is_open(move: Move) -> bool:
        return not referee.refusal(fight, move)

    due = []
    if fight.acts_last(who):
        due.append("Acts last this round.")
    if any(is_open(Move("escape", who, grip.holder)) for grip in fight.grips_on(who)):
        due.append("Is held, and may try to escape.")
    for grip in fight[who].grips:
        if isinstance(grip, Lock):
            if not grip.made_this_round and is_open(Move("hold", who)):
                due.append("A grip check is due: hold, choke or hurt.")
        elif grip.position == "pinned" and is_open(Move("crush", who, grip.target)):
            due.append("Pin damage is due: crush, or pummel in its place.")
    return due
