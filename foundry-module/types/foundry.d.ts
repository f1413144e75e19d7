// What this module adds to Foundry's public types.
export {};

declare global {
  type Command = Wire.Request["command"];
  type Result = NonNullable<Wire.Reply["result"]>;
  type Condition = Wire.Effect["condition"];
  type FieldValue = boolean | number | string;
  /** A setting's type is that of its default. */
  interface SettingSpec {
    default: FieldValue;
    choices?: (number | string)[];
    /** The one ruleset that it applies to, if not all. */
    ruleset?: string;
    low?: number;
    high?: number;
  }
  interface Results {
    look: Wire.Menu;
    survey: Wire.Overview;
    odds: Wire.Chances;
    foresee: Wire.Outlook;
    trial: Wire.TrialReport;
    copy_bout: Wire.BoutFile;
    inspect: Wire.WrestlingSheet;
    read_cards: Wire.Cards;
    census: Wire.Connected;
    resume: Wire.Resumed;
  }
  /** Sends a command. It rejects with a Problem. */
  type Ask = <C extends Command>(
    command: C,
  ) => Promise<C["type"] extends keyof Results ? Results[C["type"]] : unknown>;
  /** What v14 adds to a scene. The installed types are v13's. */
  type SceneV14 = Scene.Implementation & {
    levels: Map<string, { elevation: { bottom: number | null } }>;
    testSurfaceCollision(from: object, to: object, config: { level: string }): boolean;
  };
  interface CardFlags {
    card: Wire.Card;
    resolved: Wire.Resolved | null;
    several?: Wire.Resolved[];
    undone: boolean;
    /** Of the card's portraits, kept because a card outlives its tokens. */
    pictures?: string[];
  }
}

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: true;
  }
  interface RequiredModules {
    "grapple-bridge": true;
  }
  interface SettingConfig {
    "grapple-bridge.address": string;
    "grapple-bridge.pairing": string;
    "grapple-bridge.table": string;
    "grapple-bridge.board": string;
    "grapple-bridge.ended": string;
    "grapple-bridge.rulings": string;
    "grapple-bridge.ruleset": string;
    "grapple-bridge.sheet_attacks": boolean;
    "grapple-bridge.intentions": boolean;
  }
  interface FlagConfig {
    Actor: { "grapple-bridge": { mark: Required<Wire.Bookmark> & { taken: Wire.Taken } } };
    ActiveEffect: { "grapple-bridge": { condition: Condition; signature: string } };
    ChatMessage: { "grapple-bridge": CardFlags & { targets: string[] } };
    Combatant: { "grapple-bridge": { defeated: boolean } };
    User: { "grapple-bridge": { clock: string } };
  }
  namespace Hooks {
    interface HookConfig {
      preMoveToken: (
        token: TokenDocument.Implementation,
        move: TokenDocument.MovementOperation,
      ) => boolean;
      moveToken: (
        token: TokenDocument.Implementation,
        move: TokenDocument.MovementOperation,
      ) => void;
      openDetachedWindow: (id: string, detached: Window) => void;
      "grapple-bridge.move": (move: Wire.Resolved, message: ChatMessage.Implementation) => void;
    }
  }
}
