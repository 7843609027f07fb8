// The module and the weights. Bundlers find a file only if its URL is written out in this form.

import type { Rule } from "./types.js";

export const MODULE = new URL("./fivefold.wasm", import.meta.url);

const caro = new URL("./caro.weights", import.meta.url);

export const WEIGHTS: Record<Rule, URL> = {
  freestyle: new URL("./freestyle.weights", import.meta.url),
  standard: new URL("./standard.weights", import.meta.url),
  renju: new URL("./renju.weights", import.meta.url),
  caro,
  "caro-overline": caro,
};
