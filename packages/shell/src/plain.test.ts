import fc from "fast-check";
import { expect, it } from "vitest";
import { parsePlainLine } from "./plain.ts";
import { walkLine } from "./walk.ts";

const WORDS = `cd src .. cat a.ts 'a b' "c" -n -c -- npx npm exec sudo env A=1 timeout 5 sh xargs find -exec -okdir '{}' ';' time if git && | ; 2>&1`;

it("reads a plain line as the parser does", () => {
  const word = fc.constantFrom(...(WORDS.match(/'.*?'|\S+/g) ?? []));
  let plainLines = 0;
  const property = fc.property(fc.array(word, { minLength: 1, maxLength: 6 }), (words) => {
    const plain = parsePlainLine(words.join(" "), "/p");
    if (!plain) return;
    plainLines++;
    expect(plain).toEqual(walkLine(words.join(" "), { cwd: "/p" }));
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
  expect(plainLines).toBeGreaterThan(500);
});
