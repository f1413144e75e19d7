// This computer's clock, which may be fast or slow, and the server's, which is right.
const skew = 1000 * Number(new URLSearchParams(location.search).get("clock"));

export const serverTime = () => Date.now() - skew;

if (skew) {
  const TrueDate = Date;
  globalThis.Date = class extends TrueDate {
    static now = () => TrueDate.now() + skew;

    constructor(...given) {
      super(...(given.length ? given : [Date.now()]));
    }
  };
}
