import fc from "fast-check";
import { expect, test } from "vitest";
import { codeLines } from "./code-lines.ts";

// Each line starts with "+" if it is code, and with "-" if it is not.
const samples: [extension: string, what: string, lines: string[]][] = [
  ["ts", "comments", ["-#!/usr/bin/env node", "-// a", "-/**", "- * b", "- */", "-  ", "+a(); /* c", "-d", "+*/ b();"]],
  ["ts", "markers in strings", ['+a("/*");', "+b('\\'/*', 'http://x');", "-// it's", "+c('*/');"]],
  ["ts", "a template", ["+a(`", "+// text", "-", "+/* text \\`", "+`);", "-// end"]],
  ["ts", "nested templates", ["+`${a({ b: `", "+// text", "+` })}${", "-// comment", "+c}", "+// text`", "-// end"]],
  ["ts", "regular expressions", ["+a(/\\/*/);", "+b = /[/*`]/;", "-// c", "+return /`/;", "-// ` */"]],
  ["ts", "division", ["+a = b / c; /* d", "-e */", "+f(g[0] / 2, `/", "+// text`);"]],
  ["tsx", "markup", ["+<p>Don't use src/*</p>", "-{/* a", "-b */}", "+<A b={c} /> <D e={`/", "+// text`} />"]],
  ["vue", "a component", ["+<template>", "-<!-- a", "-b -->", "+</template>", "+<script>", "-// c", "+</script>"]],
  ["py", "docstrings", ['-"""Module.', '-"""', "+def a():  # b", "-    r'''c", "-    d'''", "+    return '#'", "-# e"]],
  ["py", "long strings", ['+a = """', "+# text", '+"""', "+b(  # c", '+    """text', '+    """', "+)"]],
  ["js", "a comment that touches a value", ["+a(96/*`*/);", "-// b", "+c(``);"]],
  ["py", "a one-line docstring", ["+def a():", '-    "b"', "+    return {c:", '+      "d"', "+    }"]],
  ["py", "floor division", ["+a = (b", "+  // c)"]],
  ["go", "raw strings", ["+a := `\\", "+// text\\`", "-// b", "+c := '\"' /* d", "-*/"]],
  ["rs", "lifetimes and nesting", ["+fn a<'b>(c: &'b str) { /* d", "-/* e */", "-f */", "+#[derive(G)]", "-/// h"]],
  ["rs", "raw strings", ['+let a = r#"', '+// " text', '+"#;', "-// b"]],
  [
    "rs",
    "unit tests",
    ["-#[cfg(test)]", "-use a;", "+fn b() {}", "-#[cfg(test)]", "-mod t {", "-  use c;", "-}", "+d!();"],
  ],
  [
    "cpp",
    "directives and raw strings",
    ["+#include <a>", '+b = R"x(', '+// )" text', '+)x";', "+*c = 1'000;", "-// d"],
  ],
  ["java", "text blocks", ['+a = """', "+/* text", '+""";', "-/** b */"]],
  ["cs", "verbatim strings", ['+a = @"C:\\";', "-// b", '+c = @"""', '+// text";', "-/// d"]],
  ["kt", "nesting", ["-/* a /* b */", "-c */", '+d("""\\""")', "-// e"]],
  ["swift", "raw strings", ['+a(#"\\"#) /*', "-*/"]],
  ["php", "attributes and heredocs", ["+#[A]", "-# b", "+$c = <<<EOT", "+# text", "+EOT;", "-// d"]],
  [
    "rb",
    "blocks and heredocs",
    ["-=begin", "-a", "-=end", "+b = <<~SQL", "+  # text", "+SQL", "-# c", "-__END__", "-d"],
  ],
  [
    "sh",
    "hashes and heredocs",
    ['+echo $# ${#a} \\\' "$(b "it\'s")"', "-# it's", "+cat <<'E'", "+# text", "+E", "-# c"],
  ],
  ["sh", "a shift that looks like a heredoc", ["+a=$((1<<b))", "-# c"]],
  ["lua", "long brackets", ["---[==[ a ]]", "-]==]", "+b = [[", "+-- text]]", "--- c"]],
  ["ex", "documentation", ['-@doc """', "-a", '-"""', "+def b, do: 1", "-# c"]],
  ["hs", "pragmas", ["+{-# LANGUAGE A #-}", "-{- b {- c -}", "--}", "+d' = 1", "--- e"]],
  ["ps1", "blocks", ["-<#", "-a", "-#>", '+b "C:\\" # c', "-# d"]],
  ["clj", "characters", ['+(a \\")', "-; b"]],
];

test.each(samples)("%s: %s", (extension, _, lines) => {
  const counted = codeLines(`a.${extension}`, lines.map((line) => line.slice(1)).join("\n"));
  expect(counted.map(({ number }) => lines[number - 1])).toEqual(lines.filter((line) => line.startsWith("+")));
});

test("in any text, only lines that hold something are counted", () => {
  const pieces = fc.constantFrom(...'\n \n a " \' ` """ / /* */ // # ${ { } \\ <<A A --[[ ]] (* =b'.split(" "), " ");
  const extensions = fc.constantFrom(...samples.map(([extension]) => extension));
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 40, size: "max" }), extensions, (parts, extension) => {
      const lines = parts.join("").split("\n");
      for (const { number } of codeLines(`a.${extension}`, parts.join(""))) expect(lines[number - 1]).toMatch(/\S/);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each(["`${", "/* ", '"\\', "=/[", "<<A "])("survives %j repeated without end", (piece) => {
  for (const path of ["a.ts", "a.rs", "a.rb"])
    expect(codeLines(path, `a();\n${piece.repeat(20_000)}`)[0]).toEqual({ number: 1, code: "a();" });
});
