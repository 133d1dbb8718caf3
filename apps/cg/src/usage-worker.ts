import "@capsule-hooks/transcript/usage-worker";
