// The top of the panel: who faces whom, who holds whom, and what is due.
import { t } from "../text.js";
import { conditionName, icon } from "../ui/conditions.js";
import { button, cross, div, el, span } from "../ui/dom.js";
import { naming } from "../ui/pointing.js";

/** @typedef {((command: Command) => void) | null} Overrule Null for a player. */

/** @param {Wire.Wrestling} wrestler @param {string} role @param {Overrule} overrule */
function corner({ uuid, name, badges, ruling }, role, overrule) {
  const chips = badges.map(({ condition, description, label: shown }) => {
    const words = { name, condition: shown || conditionName(condition) };
    const label = t(condition === "unconscious" ? "panel.wake" : "panel.lift", words);
    return el(
      "li",
      { title: description },
      icon(condition),
      words.condition,
      overrule && cross(label, () => overrule({ type: "lift", who: uuid, condition })),
    );
  });
  return div(
    "gb-corner",
    div("gb-name", naming(el("strong", {}, name), uuid), span("gb-quiet", role)),
    el(
      "ul",
      { className: "gb-badges" },
      ...chips,
      !!ruling?.text &&
        el(
          "li",
          { className: "gb-ruling" },
          ruling.text,
          overrule &&
            cross(t("ruling.takeBack", { name }), () =>
              overrule({ type: "set_ruling", who: uuid }),
            ),
        ),
    ),
  );
}

/** @param {Wire.Menu} menu @param {Overrule} overrule */
function facing({ who, target, attacks_left: attacks }, overrule) {
  return div(
    "gb-facing",
    corner(who, t("panel.attacks", { attacks }), overrule),
    target
      ? corner(target, t("panel.target"), overrule)
      : div("gb-corner gb-quiet", t("panel.noTarget")),
  );
}

/** @param {Wire.Menu} menu @param {Overrule} overrule */
export function situation(menu, overrule) {
  const rows = menu.holds.map(({ holder, target, text, one_arm: oneArm }) =>
    el(
      "li",
      {},
      naming(span("", text), holder, target),
      overrule &&
        !!oneArm &&
        button(oneArm, () => overrule({ type: "end_hold", who: holder, target, one_arm: true }), {
          className: "gb-gives-up",
        }),
      overrule &&
        cross(t("panel.endHold", { hold: text }), () =>
          overrule({ type: "end_hold", who: holder, target }),
        ),
    ),
  );
  return [
    !menu.each && facing(menu, overrule),
    rows.length > 0 && el("ul", { className: "gb-holds", ariaLabel: t("panel.holds") }, ...rows),
    menu.reminders.length > 0 && el("p", { className: "gb-reminder" }, menu.reminders.join(" ")),
  ];
}

/** @param {Wire.Wrestling} wrestler @param {(uuid: string) => void} openSheet */
export const doubtsAbout = ({ uuid, name, doubts }, openSheet) =>
  doubts.length > 0 &&
  div(
    "gb-doubt",
    el("p", {}, t("panel.doubts", { name, doubts: doubts.join(" ") })),
    button(t("panel.checkSheet", { name }), () => openSheet(uuid)),
  );
