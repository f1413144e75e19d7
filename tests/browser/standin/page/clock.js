// This computer's clock, which may be fast or slow, and the server's, which is right.
const skew = 1000 * Number(new URLSearchParams(location.search).get("clock"));

/** As in Foundry, it is the time since a launch, and so no date. */
export const serverTime = () => Date.now() - skew - Date.UTC(2020);

if (skew) {
  const TrueDate = Date;
  globalThis.Date = class extends TrueDate {
    static now = () => TrueDate.now() + skew;

    constructor(...given) {
      super(...(given.length ? given : [Date.now()]));
    }
  };
}
