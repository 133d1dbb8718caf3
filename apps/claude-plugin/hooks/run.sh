# Answers a hook for the Claude Code plugin. $1 is the event.

# Where `ch init` has written hooks that can find their ch, those answer. Checking here spares a start of Node.
bin=$(sed -n '/exec ch --plugins=/{s|.*CLAUDE_PROJECT_DIR/\([^:"]*\):[^;]*; command -v ch .*|\1|p;q;}' \
  "$CLAUDE_PROJECT_DIR/.claude/settings.json" 2>/dev/null)
PATH="$CLAUDE_PROJECT_DIR/${bin:-node_modules/.bin}:$PATH"
[ -n "$bin" ] && command -v ch >/dev/null && exit 0

export CAPSULE_CLAUDE_PLUGIN="$CLAUDE_PLUGIN_ROOT"
ch="$CLAUDE_PLUGIN_ROOT/dist/apps/ch/dist/ch.cjs"
if ! command -v node >/dev/null; then
  fix="Install Node 20.19 or later"
elif [ -f "$ch" ]; then
  exec node "$ch"
elif command -v ch >/dev/null; then
  # A marketplace that was added from a git URL has no build.
  exec ch
else
  fix="Its plugin has no build. Run: npm i -g capsule-hooks"
fi

# Failing here would block even the call that mends it.
case $1 in SessionStart | PreToolUse) echo "{\"systemMessage\":\"Capsule is off. $fix\"}" ;; esac
