// What search knows of English. A word of any other language is simply taken as it stands.
// The lists stay as text, since looking through one is quicker than building a set that a hook uses a few times.

const FILLER = ` a about after all also am an and any are aren as at be because been before being both but by can cannot
 could couldn d did didn do does doesn doing don each for from had has hasn have haven having he her here hers him his how
 i if in into is isn it its just ll m may me might more most much must my no nor not now of off on once only or other our
 out over own re s shall she should shouldn so some such t than that the their them then there these they this those
 through to too under up us ve very was wasn we were weren what when where which while who whom whose why will with
 would wouldn you your `;

/** Words that frame a question, as in "what kind of…", and that its answer seldom repeats. */
const FRAMING = ` according describe discuss kind likely many mention often say sort talk tell type `;

/** So common in requests that they say nothing of the subject. */
const EVERYDAY = ` actually add again ago ahead already always another anything around away back bad better bit bug change
 check claude code come continue create done earlier else end even ever every everything exactly explain far file find
 fine fix function get give go good got great happen hello help hey hi implement instead js keep kind know last later let
 like little look lot made make many maybe mean mention need never new next nice nothing ok okay one perfect please
 possible previously pretty project properly put quick quite read really recall remember remind remove right run said same
 say see seem set show since something sort sound src start still stuff sure take tell test thank thing think though time
 today told try ts two update use want way well went whether without work write wrote wrong yeah yes yesterday yet `;

/** Words that turn up in talk of any subject. They count, but it takes several to show that two texts share one. */
const COMMON = `
 abandon able above accept access across action active additional address adjust admin affect agree allow almost along
 amount answer app appear application apply approach area argument array arrive ask assume attempt attribute automatic
 automatically available avoid aware base basic become begin behavior behaviour behind below benefit best between big
 bigger black block blue body bother bottom box branch break bring broke broken build button call care careful carry
 case cause certain chance character cheap choice choose class clean cleaner clear clearer click client close collapse
 column combine command comment commit common compare complete complex component concern config configuration confirm
 connect connection consider contain content context convert copy correct correctly cost count couple cover current
 currently custom danger data date day deal decide decision deep default define delete depend dependency describe description
 design despite detail develop developer development diff difference different difficult direct directly directory
 disable discuss display doc document documentation double down draft drop duplicate during early easier easy edit
 effect effort eight either element empty enable enough ensure enter entire entry error especially essential event
 eventually example exist expect expensive export extend extra face fact fail failure fair fall false fast faster
 favor favour feature feel few field figure fill final finally finish first fit five flag folder follow forget form
 format forward found four free fresh front full further future general generate generic git goal green group guess
 guide half hand handle handler happy hard head header heavy helper hide high higher hold home hope hour huge idea
 ignore image immediately impact import important improve include increase indeed index info information initial
 inline input inside install instance intend interest interface introduce involve issue item job join key language
 large larger late latest lead learn leave left length less letter level library life likely limit line link list live
 load local log logic long longer loop lose low lower main major manage manual mark match matter merge message method
 middle mind minute miss mistake mobile mode model module moment month morning move multiple name natural near necessary nest
 newer night nine node normal note notice null number object obvious offer often old older open operation option order
 original originally output outside overall package page pair parameter parse part particular pass past path pattern
 people per perhaps person pick piece place plain plan play point practice prefer prepare present prevent previous
 print probably problem process produce program prompt property provide public pull purpose push question raise random
 range rare rather reach ready real reason receive recent red reduce refactor reference refuse regular relate release
 rely remain rename repeat replace repo report repository request require reset resolve response rest result return
 revert review rewrite rid risk root rough round row rule safe save screen script search second section select send
 sense separate serious server service setting settle setup seven several share short shorter side sign similar simple
 simpler simplify single sit site six size skip slightly slow slower small smaller solution solve somehow sometimes
 somewhere soon source space special specific speed split stand standard state statement status stay step stop store
 strange string strong structure style submit success suddenly suggest suite summarise summarize summary support
 suppose swap switch system tab table tag talk task team ten term text three title together tool top total touch track
 trick trouble true turn twice type understand unit unless until upgrade useful user usual valid value variable
 version view visit wait walk warn warning watch web week weird white whole wide width wish wonder word world worry
 worth wrap year `;

/** Forms that a stemmer does not join: irregular ones, spellings, and the short names that programmers use. */
const FORMS = `become became,begin began begun,break broke broken,bring brought,build built,buy bought,catch caught,
child children kid,choose chose chosen,come came,draw drew drawn,drink drank,drive drove driven,eat ate eaten,fall fell fallen,
feed fed,feel felt,fight fought,find found,fly flew flown,forget forgot forgotten,freeze froze frozen,get got gotten,
give gave given,go went gone,grow grew grown,hang hung,hear heard,hide hid hidden,hold held,keep kept,know knew known,
lead led,learn learnt,lose lost,make made,meet met,pay paid,ride rode ridden,run ran,say said,see saw seen,sell sold,
send sent,shoot shot,sing sang sung,sit sat,sleep slept,speak spoke spoken,spend spent,stand stood,steal stole stolen,
swim swam,take took taken,teach taught,tell told,think thought,throw threw thrown,understand understood,wake woke,
wear wore worn,win won,write wrote written,foot feet,man men,woman women,person people,mouse mice,tooth teeth,
mother mom mum,father dad,grandmother grandma,grandfather grandpa,photo picture pic photograph,movie film,
favorite favourite fave fav,color colour,behavior behaviour,center centre,gray grey,license licence,catalog catalogue,
decide decision,fail failure,deploy deployment,analyze analyse analysis,app application,arg argument,auth authentication,
config configuration,db database,dep dependency,dev development,dir directory folder,doc documentation,env environment,
index indices,info information,js javascript,k8s kubernetes,lib library,lint linter,nav navigation,param parameter,
perf performance,postgres postgresql,prod production,regex regexp,repo repository,ts typescript,website site`;

/** Each comes before any shorter one that it ends with. */
const ENDINGS = ["ies", "ied", "es", "s", "ed", "ing", "ly"];

/** The word, and what it may be a regular form of. */
function basesOf(word: string): string[] {
  const ending = ENDINGS.find((each) => word.endsWith(each));
  // "Seed" is no form of "see".
  if (!ending || word.endsWith("eed") || word.length - ending.length < 2) return [word];
  const bare = word.slice(0, -ending.length);
  return [word, bare, `${bare}e`, `${bare}y`, bare.at(-1) === bare.at(-2) ? bare.slice(0, -1) : bare];
}

const isIn = (list: string, word: string): boolean => list.includes(` ${word} `) || list.includes(` ${word}\n`);

export const isFiller = (word: string): boolean => isIn(FILLER, word);

export const isFraming = (word: string): boolean => basesOf(word).some((base) => isIn(FRAMING, base));

export const isEveryday = (word: string): boolean => basesOf(word).some((base) => isIn(EVERYDAY, base));

export const isCommon = (word: string): boolean => basesOf(word).some((base) => isIn(COMMON, base));

const S_OR_Z = /(?<=[a-z]{3}i)[sz](?=(?:e[dsr]?|ing|ations?)$)/;

/** The word itself comes first. */
export function formsOf(word: string): string[] {
  const bases = basesOf(word);
  // Only a group whose text holds a base is worth splitting.
  const related =
    FORMS.split(",")
      .filter((group) => bases.some((base) => group.includes(base)))
      .map((group) => group.trim().split(" "))
      .find((forms) => bases.some((base) => forms.includes(base))) ?? [];
  // The stemmer knows "-ize", and not "-ise".
  const mayBeRespelled = word.includes("is") || word.includes("iz");
  const respelled = mayBeRespelled ? word.replace(S_OR_Z, (letter) => (letter === "s" ? "z" : "s")) : word;
  return [...new Set([word, respelled, ...related])];
}
