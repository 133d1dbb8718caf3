import "./usage/no-inlining.ts";
import "@capsule-hooks/transcript/usage-worker";
