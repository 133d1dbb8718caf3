import type { Scene } from "../stage.ts";

const EXISTING = `export function slugify(title: string): string {
  const plain = title.normalize("NFKD").toLowerCase();
  const words = plain.split(/[^a-z0-9]+/).filter(Boolean);
  if (words.length === 0) {
    throw new Error("A title needs a letter or a digit");
  }
  return words.join("-").slice(0, 80);
}
`;

const REWRITTEN = EXISTING.replace("slugify", "toPermalink")
  .replaceAll("words", "parts")
  .replace("  return", "  console.debug(parts);\n  return");

const scene: Scene = {
  title: "A function that the project already has",
  async play(stage) {
    const project = await stage.project({ files: { "src/text.ts": EXISTING } });
    stage.act("Claude writes toPermalink, which is slugify under other names with one more line.");
    const { toolResults } = await project.claude({
      steps: [{ tool: "Write", input: { file_path: project.path("src/posts.ts"), content: REWRITTEN } }],
    });
    stage.expect(!project.exists("src/posts.ts"), "the copy would be blocked");
    stage.show("Claude reads", toolResults[0]?.text ?? "");
  },
};

export default scene;
