import type { ModelPrice } from "@pydantic/genai-prices";
import type { OwnPrice, OwnPrices } from "./own-prices.ts";

/** What one request used, and on what terms. */
export interface ModelRequest {
  model: string;
  /** Milliseconds since the epoch, or 0. */
  time: number;
  input: number;
  output: number;
  /** All cache writes, of which `cacheWrite1h` last an hour. */
  cacheWrite: number;
  cacheWrite1h: number;
  cacheRead: number;
  webSearches: number;
  fast: boolean;
  usOnly: boolean;
  /** It went to one of Bedrock's regional endpoints. */
  regional: boolean;
}

/** Saved costs carry this, so change it with any price or with the price library. */
export const PRICES_VERSION = "0.1.13+3";

const perMillion = (input: number, output: number, cacheRead: number): ModelPrice => ({
  input_mtok: input,
  output_mtok: output,
  cache_read_mtok: cacheRead,
  cache_write_mtok: input * 1.25,
  cache_write_1h_mtok: input * 2,
  web_searches_kcount: 10,
});

// What client 2.1.358 charges for models that the price library lacks, and for the surcharges below.
const MEASURED = new Map([
  ["claude-opus-5-6", perMillion(4, 20, 0.2)],
  ["claude-sonnet-5-6", perMillion(2, 10, 0.1)],
  ["claude-fable-5-2", perMillion(8, 40, 0.2)],
  // Claude Code has no price for this one. It is Anthropic's announced price.
  ["claude-mythos-preview", perMillion(25, 125, 2.5)],
]);
/** Other makers' models whose price in the library agrees with a published list. Any other stays unknown. */
const CHECKED = {
  openai: /^gpt-5(?:-codex|\.2|\.2-codex|\.3-codex|\.4|\.4-mini|\.5|\.6-(?:sol|terra|luna))?$/,
  google: /^gemini-(?:2\.5-(?:pro|flash|flash-lite)|3-flash-preview|3\.1-(?:pro-preview|flash-lite)|3\.5-flash)$/,
};
const providerOf = (name: string): string =>
  Object.entries(CHECKED).find(([, models]) => models.test(name))?.[0] ?? "anthropic";

const REGIONAL_FACTOR = 1.1;
const fastFactor = (model: string): number =>
  /opus-4-[67]/.test(model) ? 6 : /opus-(?:4-8|5)|fable-5-2/.test(model) ? 2 : 1;

const DAY_MS = 86_400_000;

/** Without a cloud provider's prefix and suffix, the date or the `[1m]` mark. */
const plainName = (model: string): string =>
  model.replace(/^.*?(?=claude-)|(?:-v\d+(?=@))?(?:[-@]\d{8})?(?:-v\d+(?::\d+)?)?(?:\[1m\])?$/g, "");

/** A numbered Mythos model costs what the Fable model of that number does. */
const listedName = (model: string): string => plainName(model).replace(/mythos(?=-\d)/, "fable");

export const isRegionalId = (model: string): boolean => /(?:^|\/)(?!global\.)[a-z-]+\.anthropic\./.test(model);

export interface Pricer {
  /** In dollars, or `null` if the model has no known price. */
  costOf(request: ModelRequest): number | null;
  hasOwnPrice(model: string): boolean;
}

/** Prices requests to these models. The user's own prices come first, and are final: no surcharge is added. */
export async function pricerFor(models: ReadonlySet<string>, own: OwnPrices): Promise<Pricer> {
  const terms = new Map(
    [...models].map((model) => {
      const ownPrice = own.get(model.toLowerCase()) ?? own.get(plainName(model.toLowerCase()));
      return [model, { name: listedName(model), ownPrice, byDay: new Map<number, ModelPrice | undefined>() }];
    }),
  );
  const needsLibrary = [...terms.values()].some(({ name, ownPrice }) => !ownPrice && !MEASURED.has(name));
  const library = needsLibrary ? await import("@pydantic/genai-prices") : undefined;

  function lookUp(name: string, time: number): ModelPrice | undefined {
    if (MEASURED.has(name)) return MEASURED.get(name);
    const [providerId, timestamp] = [providerOf(name), new Date(time || Date.now())];
    const found = library?.calcPrice({}, name, { providerId, timestamp });
    // The library matches by prefix, which would price a new model as its forerunner.
    return found && versionOf(found.model.id) === versionOf(name) ? found.model_price : undefined;
  }

  return {
    hasOwnPrice: (model) => terms.get(model)?.ownPrice !== undefined,
    costOf(request) {
      const { name = "", ownPrice, byDay } = terms.get(request.model) ?? {};
      if (ownPrice) return ownCostOf(request, ownPrice);
      const day = Math.floor(request.time / DAY_MS);
      if (!byDay?.has(day)) byDay?.set(day, lookUp(name, request.time));
      const price = byDay?.get(day);
      return price ? costOf(request, name, price) : null;
    },
  };
}

const prepared = new Set<string>();

/** Loads what `pricerFor` will need for this model, if anything. */
export async function preparePrice(model: string | undefined, own: OwnPrices): Promise<void> {
  if (model === undefined || prepared.has(model)) return;
  prepared.add(model);
  await pricerFor(new Set([model]), own);
}

function ownCostOf({ input, output, cacheWrite, cacheWrite1h, cacheRead }: ModelRequest, price: OwnPrice): number {
  const writes = (cacheWrite - cacheWrite1h) * price.cacheWrite + cacheWrite1h * price.cacheWrite1h;
  return (input * price.input + output * price.output + cacheRead * price.cacheRead + writes) / 1e6;
}

const versionOf = (name: string): string => (name.match(/[1-9]\d*/g) ?? []).join(".");

/** Regional endpoints cost more from the 4.5 models on. */
const hasRegionalPrice = (name: string): boolean => !/^[1-3]\b|^4(?:\.1)?$/.test(versionOf(name));

function costOf(request: ModelRequest, name: string, price: ModelPrice): number {
  const { input, output, cacheWrite, cacheWrite1h, cacheRead } = request;
  // A tier applies to the whole request, once all its input passes the threshold.
  const rate = (key: string): number => {
    const value = price[key] ?? 0;
    if (typeof value === "number") return value;
    return value.tiers.findLast((tier) => input + cacheWrite + cacheRead > tier.start)?.price ?? value.base;
  };
  const tokens =
    input * rate("input_mtok") +
    output * rate("output_mtok") +
    (cacheWrite - cacheWrite1h) * rate("cache_write_mtok") +
    cacheWrite1h * rate("cache_write_1h_mtok") +
    cacheRead * rate("cache_read_mtok");
  const isRegional = request.usOnly || (request.regional && hasRegionalPrice(name));
  const factor = (request.fast ? fastFactor(name) : 1) * (isRegional ? REGIONAL_FACTOR : 1);
  return (tokens * factor) / 1e6 + (request.webSearches * rate("web_searches_kcount")) / 1000;
}
