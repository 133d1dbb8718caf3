import { createProject, type EventInput, postToolUse } from "@capsule-hooks/testing";
import { encode } from "@toon-format/toon";
import { countTokens } from "gpt-tokenizer";
import type { Section } from "../report.ts";

const PROMPTS = 50;
const AREAS = ["billing", "auth", "search", "upload", "email"];
const TOKENIZER = "Tokens are counted with o200k_base, since Claude's tokenizer is not public.";

const pathOf = (n: number): string => `src/${AREAS[n % AREAS.length]}/handler${n % 25}.ts`;
const fewer = (value: number, base: number): string => `${Math.round((1 - value / base) * 100)}%`;

export default async function memoryTokens(): Promise<Section[]> {
  const files = Object.fromEntries(Array.from({ length: 25 }, (_, n) => [pathOf(n), "export {};\n"]));
  const project = createProject({ git: true, files });
  const send = async (event: EventInput): Promise<number> => {
    const { json } = await project.hook(event, { plugins: ["capsule", "journal"] });
    return countTokens(String(json.hookSpecificOutput?.additionalContext ?? ""));
  };
  try {
    for (const area of AREAS)
      await project.ch(["log", "discovery", "decision", `The ${area} service owns its own tables`]);
    const atStart = await send({ hookEventName: "SessionStart", source: "startup" });
    let [added, resent, silent] = [atStart, atStart, 0];
    for (let n = 0; n < PROMPTS; n++) {
      if (n % 10 === 9) project.write(pathOf(n + 3), `// Edited by hand before prompt ${n}\n`);
      resent += countTokens((await project.ch(["capsule"])).stdout);
      const tokens = await send({ hookEventName: "UserPromptSubmit", prompt: `Tidy the ${AREAS[n % 5]} handler` });
      added += tokens;
      silent += Number(tokens === 0);
      if (n % 2) project.write(pathOf(n), `export const step = ${n};\n`);
      added += await send(postToolUse(n % 2 ? "Edit" : "Read", { file_path: project.path(pathOf(n)) }, {}));
      if (n % 12 === 0) {
        await send(postToolUse("TaskCreate", { subject: `Review ${pathOf(n)}` }, { task: { id: `${n}` } }));
        const lastAssistantMessage = `Found three callers of ${pathOf(n)}`;
        await send({ hookEventName: "SubagentStop", agentId: `a${n}`, agentType: "Explore", lastAssistantMessage });
      }
    }
    const data = JSON.parse((await project.ch(["capsule", "--json"])).stdout);
    const toon = countTokens(encode(data));
    const formats = { "Compact JSON": JSON.stringify(data), "Indented JSON": JSON.stringify(data, null, 2) };
    return [
      {
        title: `Tokens that memory adds over ${PROMPTS} prompts`,
        method: `A scripted session with capsule and journal: a read or edit each turn, 5 tasks, 5 subagents and 5 outside edits. Resending is \`ch capsule\` at each prompt. ${TOKENIZER}`,
        table: [
          ["Way", "Tokens", "Fewer", "Prompts that add nothing"],
          ["Resending the state", resent, "", 0],
          ["Only what is new", added, fewer(added, resent), silent],
        ],
      },
      {
        title: "The capsule as TOON and as JSON",
        method: `That session's last capsule. ${TOKENIZER}`,
        table: [
          ["Format", "Tokens", "TOON has fewer by"],
          ["TOON", toon, ""],
          ...Object.entries(formats).map(([name, text]) => [name, countTokens(text), fewer(toon, countTokens(text))]),
        ],
      },
    ];
  } finally {
    project.dispose();
  }
}
