// The turns of phrase, in English, by which a rule is known.
import { Phrase } from "./phrase.ts";

const anyOf = (...forms: string[]): Phrase => new Phrase(...forms);
const oneOf = (...words: string[]): string => `(?:${words.join("|")})\\b`;

const ADDRESS = `(?:${oneOf(
  "(?:make sure|be sure|try) (?:to|that you|you)",
  "i(?: want| need|'d like) you to",
  "(?:we|you)(?: should| must| need to| have to)?|let's",
)} )?(?:please )?`;
/** Any word that may be a verb in the imperative. */
const VERB = `(?!${oneOf(
  "mind|the|an?|no|not|in|on|at|so|too|i|it|my|our|again|before|after|been|seen|got|get|had|was|did|heard|said|saw|made",
  "ran|knew|thought|meant|reach|hit|receive|see|good|nice|happy|\\w+[^\\We]ed|\\w+[^\\Wsu]s|\\w{3,}ing",
)})[a-z-]+\\b`;
const WHOLE = oneOf("repo|repository|project|code ?base|monorepo|team|company|machine");
const PROJECT = `(?:this|our|my|the) ${WHOLE}`;

// What leads up to a rule, and is left out of it.

export const OPENING = anyOf(
  `^(?:[-*] |\\d[.)] )?(?:${oneOf(
    "no+(?=[,.!:;—-]| +(?:-|(?:no|use|we|i|don't|always|never|stop)\\b))|(?:stop|wait|note)(?=[,.!:])|nope|nah|wrong",
    "ok|okay|actually|also|and|but|so|oh|ugh|hey|claude|btw|by the way|fyi|just so you know|heads up|please|pls",
    "important|again|seriously|thanks|looks good|great|one (?:more )?thing|for the last time|how many times[^:,?]*",
    "(?:as )?i said|i(?:'ve)? (?:already )?told you(?: already| before)?(?: to)?",
  )}[\\s,:;!.—-]*)*`,
);
export const POLITE = /^(?:can|could|would|will) you (?:please )?(?=always|never|stop \w+ing|remember that)(.*?)\??$/i;
export const REMEMBER = anyOf(
  "^(?:remember|(?:keep in mind|bear in mind|don't forget)(?= that|[,:]))(?: this(?=:)| that| to)?[\\s,:—-]+",
).cuedBy("remember", "in mind", "forget");
export const FOR_LATER = anyOf(
  `^${oneOf(
    "for (?:future reference|the future|the record)",
    "(?:note|remember(?: this)?) for (?:next time|later|the future|future \\w+)",
    "(?:new |house |general |standing )?(?:rule|convention|policy)(?= ?[:—-])",
  )}[\\s,:—-]+`,
).cuedBy("future", "record", "later", "next time", "rule", "convention", "policy");

// What ties a sentence to the task at hand.

/** It holds only for a while, or for one place. */
export const PASSING = anyOf(
  "\\b(?:for now|this time|this once|today|tonight|yesterday|right now|at the moment|yet|until|temporarily)\\b",
  "\\b(?:you just|line \\d+)\\b",
  `\\b(?:for|in|on|to) (?:this|that|these|those)\\b(?! ${WHOLE})`,
);
/** It leans on something in the conversation, and would mean nothing in another. */
export const POINTING = anyOf(
  `\\b(?:this|these|those)\\b(?! ${WHOLE})`,
  "\\bthat\\b(?! (?:you|we|are|is|have|just|only|\\w+s)\\b)",
  "\\b(?:the|your) (?:first|second|third|last|next|other|previous|earlier|old|new|original|same|current)\\b",
  "\\b(?:there\\b(?! is| are|'s)|(?:above|below)\\b(?! \\d)|option \\w\\b|(?<!(?:over|to|than) \\w+ )ones?\\b(?! \\w))",
  "^(?:\\S+ ){0,3}(?:it(?!'s \\w+,? (?:here, )?not)|(?<!s )its|them|they)\\b",
);
/** It is about one thing: an article, or a name from the code. */
export const PARTICULAR = /\b(?:the|an?|it|here|later|instead$)\b|\b[a-z]+[A-Z]\w*|`/;
/** A second order, as in "stop logging and finish the feature". */
export const THEN_DO = anyOf(
  `(?:\\band|,) (?:just |then )?${oneOf("finish|fix|get|move|focus|show|explain|tell|continue|answer|ship|we|something|i (?:want|need) to|let's")}`,
);
/** After "remember", it recalls where the work stands. */
export const REMINDER = anyOf(
  "^(?:what|when|how|why|where|me|i (?:asked|said|wanted|told|need the))\\b|\\bneeds? \\w+ing\\b|\\bstep \\d",
  "\\b(?:can|could|may|might) be (?:\\w+ here|null|nil|none|undefined|empty|missing|negative|zero)\\b",
  "^(?:you|we)(?:(?:'re| are)(?! on| an?| using)| were| just| still| haven't| also| already)\\b",
);
/** After "I prefer", it picks among things that were just offered. */
export const ON_OFFER = anyOf("^(?:your|how|what|(?:two|three)(?![ -]spaces?))\\b|^an? \\w+\\W*$|\\bhere\\b");
/** After "use", it is about one place or one command. */
export const ONE_USE = anyOf("\\b(?:here(?!, not)|needed|the|it$|remove|(?:npm|yarn) \\w{3,}\\b(?<!not|instead))");
/** A request for a piece of work. */
export const TASK = anyOf(
  `^(?:(?:can|could) you |please |now )*${oneOf(
    "write|add|make|create|build|implement|fix|refactor|convert|change|update|generate|run|remove|delete|search|look",
    "list|show|check|review|rename|read|explain|tell|set|install|upgrade",
  )}`,
);
/** The stems of what a running program does, and a programmer does not. */
const AT_RUNTIME = `(?:${[
  "return|throw|show|display|print|render|hid|redirect|scroll|animat|respond|emit|fir|trigger|send|fetch|poll",
  "retry|cach|load|reload|refresh|sav|trim|round|sort|filter|pars|reject|accept|expir|clear|reset|clos",
].join("|")})`;
/** What a program must do, which is a part of the request to write it. */
export const BEHAVIOUR = anyOf(
  `\\b(?:always|never) (?:${AT_RUNTIME}e?|set|start|end|be|go|drop|ignore|(?:include|pass|open) the)\\b`,
  `^(?:stop|quit) (?:${AT_RUNTIME}ing|calling the)\\b`,
  `^the \\w+(?: \\w+)? (?:should|must)(?: not)? (?:${AT_RUNTIME}e?|validate|call)\\b`,
);
/** It says what to do next, as in "merge now" and "use grep to find the callers". */
export const NEXT_STEP = anyOf("\\b(?:now|we .* first)\\W*$|\\bto (?:find|see|look|check|reproduce|debug|compare)\\b");

// What says in so many words that it is to last.

export const LASTING = anyOf(
  `\\b${oneOf(
    "from (?:now|here) on(?:wards?| out)?|(?:going|moving) forward|henceforth|in (?:the )?future(?! tense| \\w+s\\b)",
    "as a (?:general )?rule|in general|in (?:all|any|every) (?:of )?(?:my |our )?(?:projects?|repos?)",
  )},?`,
).cuedBy("from ", "forward", "henceforth", "future", "rule", "general", "project", "repo");
export const IN_PROJECT = anyOf(`\\b(?:in|for|on|across|throughout) ${PROJECT},?`).cuedBy(
  "repo",
  "project",
  "base",
  "team",
  "company",
  "machine",
);
export const ABSOLUTE = anyOf(
  `^(?:[^,]{1,50}, |here )?${ADDRESS}(?:always|never(?:,? ever)?|(?:don't|do not) ever) ${VERB} ?\\S`,
);

// What may be a rule, going by its subject.

export const RECURRING = anyOf(
  "^(?:next time|by default),? |^(?:whenever|(?:every|each|any) ?time) you [^,]*, ",
  "^(?:when|before|after) (?:you (?!finish)\\w+\\b|\\w+ing\\b)(?![^,]*\\b(?:the|it)\\b)[^,]*, (?!fix)",
  ", (?:ever|always)\\W*$|\\b(?:any ?more|everywhere|all the time)\\b|^you (?:must|should) not ",
  "\\b(?:before|after|with|for) (?:every|each) (?:commit|push|pr|pull request|release|change|edit)\\b",
).cuedBy("time", "default", "when", "before", "after", "ever", "always", "more", "each", "you ");
export const DIRECTIVE = anyOf(
  `^${ADDRESS}${oneOf(
    "(?:always|never)(?! \\w+[^\\We]ed\\b)|only|don't|do not|no|stop|i (?:want|prefer)|use|run|write|put|add|prefer|favou?r|keep|commit|push|pull",
    "merge|rebase|squash|edit|import|export|call|name|install|format|lint|test|check|ask|include|avoid|create|store|log",
    "wrap|update|deploy|mock|follow|validate|prefix|sign|indent|build|open|skip|document|read|answer|reply|respond|be",
    "explain|tell|show|leave|make|do|bump|pin|target|start|end|give|assume|mention|place|sort|define|handle|branch|tag",
    "(?:re)?generate|verify|confirm|wait|work|stick|annotate|split|treat|search|review|speak|let|limit|support|throw|return",
  )}`,
);
export const NORM = anyOf(
  "^(?:\\S+ ){1,4}(?:should|must|(?:always |never )?(?:go|goes|belongs?|lives?) (?:in|under|next))\\b",
).cuedBy("should", "must", "go", "belong", "live");
const AS_A_HABIT = "(?: (?:always|never|only|usually|generally|don't|do not|no longer))?";
export const USES = anyOf(
  `^we${AS_A_HABIT} (?:use|prefer|follow|target|support)\\b|^we(?:'re| are) using\\b`,
  "^we(?:'ve| have)? (?:switched|moved|migrated|standardi[sz]ed) (?:to|on|from)\\b",
  `^${PROJECT} (?:only |always |never |doesn't )?(?:use|prefer|follow|require|target|run)s?\\b`,
).cuedBy(
  "use",
  "using",
  "prefer",
  "follow",
  "target",
  "support",
  "require",
  "run",
  "switched",
  "moved",
  "migrated",
  "standardi",
);
export const DOES = anyOf(
  `^we${AS_A_HABIT} ${oneOf(
    "write|keep(?! \\w+ing\\b)|put|name|commit|push|merge|rebase|squash|deploy|release|indent|format|lint|mock|store",
    "pin|sign|tag|prefix|branch|run(?! out| into)|test|document|allow|ship|avoid",
  )}`,
);
export const EACH_NEEDS = anyOf(
  "^(?:every|each|all) (?:new \\w+|(?:pr|pull request|commit|release)s?) (?:needs?|requires?|gets?)\\b",
).cuedBy("every ", "each ", "all ");
export const NAMED_CONVENTION = anyOf(
  "^(?:our|my|the|house|team|project)(?: \\w+)? (?:convention|policy|standard|preference|(?:code|coding|house) style)(?: here)? is\\b",
).cuedBy("convention", "policy", "standard", "preference", "style");
export const PREFERENCE = anyOf(
  "^i(?:'d| would)?(?: (?:really|much|generally|usually|always|never|strongly|personally|don't|do not))* " +
    `${oneOf("prefer|(?<!(?:'d|would) )like|hate|dislike|can't stand|rather|(?<=(?:always|never|don't) )(?:want|use)")}(?: (?:it )?(?:that|if|when)(?= you))?`,
).cuedBy("prefer", "like", "hate", "stand", "rather", "want", "use");
export const STOP_DOING = anyOf(
  `^(?:stop|quit) (?!${oneOf(
    "trying|working|guessing|refactoring|thinking|looking|searching|reading|doing|going|messing",
    "fixing|debugging|\\w*thing",
  )})\\w+ing \\S`,
).cuedBy("stop ", "quit ");
export const BARE_CHOICE = anyOf(
  "^(?:(?:only |just )?use|prefer|avoid|keep your|don't|do not|no|indent|stick (?:to|with))\\b",
  "^(?:it's )?\\S+(?: \\S+)?,? not \\S+(?: \\S+)?$|^(?:tabs|spaces)\\W*$",
);
