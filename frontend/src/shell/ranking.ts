/** What the palette matches a query against. */
export interface Labelled {
  /** The server that it acts on. */
  subject?: string;
  label: string;
}

/** How a query names a command's server, best first. */
const Naming = { exact: 0, ignoringCase: 1, noServer: 2, byWords: 3, start: 4, inside: 5, unnamed: 6 };

const MOST_NAME_TERMS = 5;

interface Score {
  naming: number;
  /** The label's words that the query does not spell out. */
  untyped: number;
}

const termsOf = (text: string): string[] => text.split(/[\s:]+/).filter(Boolean);
const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{Letter}\p{Number}]+/gu) ?? [];

/**
 * Returns how many of a label's words are left untyped, or nothing if a term is not in the label. Only the last
 * `unfinished` words may be the start of a word; the others must be whole, so "connect" never finds "Disconnect".
 */
function matchLabel(label: string, terms: string[], unfinished: number): number | undefined {
  const labelWords = wordsOf(label);
  const typed = wordsOf(terms.join(" "));
  const matches = typed.every((word, index) => {
    const mayBeStart = index >= typed.length - unfinished;
    return labelWords.some((labelWord) => (mayBeStart ? labelWord.startsWith(word) : labelWord === word));
  });
  return matches ? labelWords.filter((word) => !typed.includes(word)).length : undefined;
}

/** Returns a function that works out its answer only once for each text. */
function remembering<Answer extends object>(work: (text: string) => Answer): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    const known = answers.get(text);
    if (known) return known;
    const answer = work(text);
    answers.set(text, answer);
    return answer;
  };
}

/** One way to read a query: some of its terms name a server, and the rest an action. */
interface Reading {
  name: string[];
  action: string[];
  isNameFirst: boolean;
  isNameLast: boolean;
}

/** Returns a reading for each run of terms that could be a name. */
function readingsOf(terms: string[]): Reading[] {
  const readings: Reading[] = [];
  for (let from = 0; from < terms.length; from++) {
    for (let to = from + 1; to <= Math.min(terms.length, from + MOST_NAME_TERMS); to++) {
      const name = terms.slice(from, to);
      const action = terms.toSpliced(from, name.length);
      readings.push({ name, action, isNameFirst: from === 0, isNameLast: to === terms.length });
    }
  }
  return readings;
}

/** Several terms name a server if each starts a word of its name, as "atlassian staging" does. */
function namingByWords(subject: string, terms: string[]): number | undefined {
  const nameWords = wordsOf(subject);
  const typed = wordsOf(terms.join(" "));
  const isInName = (word: string): boolean => nameWords.some((nameWord) => nameWord.startsWith(word));
  return typed.length > 1 && typed.every(isInName) ? Naming.byWords : undefined;
}

function namingOf(subject: string, terms: string[]): number | undefined {
  if (terms.length > 1) return namingByWords(subject, terms);
  const [term = ""] = terms;
  if (subject === term) return Naming.exact;
  const name = subject.toLowerCase();
  const part = term.toLowerCase();
  if (name === part) return Naming.ignoringCase;
  if (name.startsWith(part)) return Naming.start;
  return name.includes(part) ? Naming.inside : undefined;
}

const isExact = (naming = Naming.unnamed): boolean => naming <= Naming.ignoringCase;
const byScore = (a: Score, b: Score): number => a.naming - b.naming || a.untyped - b.untyped;

/** What matchLabel says of a label: for all of a query, and for the action of each reading. */
interface LabelMatch {
  whole: number | undefined;
  without: (number | undefined)[];
}

function matchReadings(label: string, terms: string[], readings: Reading[]): LabelMatch {
  return {
    whole: matchLabel(label, terms, 1),
    without: readings.map(({ action, isNameLast }) => matchLabel(label, action, isNameLast ? 0 : 1)),
  };
}

/** Scores a server's command on its best reading: that some terms name the server, or that none does. */
function scoreForServer(
  readings: Reading[],
  namings: (number | undefined)[],
  { whole, without }: LabelMatch,
): Score | undefined {
  let best = whole === undefined ? undefined : { naming: Naming.unnamed, untyped: whole };
  namings.forEach((naming, at) => {
    const untyped = without[at];
    if (naming === undefined || untyped === undefined) return;
    // Part of a name counts only before the action or after the whole of it, so "sign out" is not "outlook: Sign in".
    const counts = isExact(naming) || readings[at]?.isNameFirst || untyped === 0;
    if (counts && (!best || byScore({ naming, untyped }, best) < 0)) best = { naming, untyped };
  });
  return best;
}

function scoreWithoutServer(label: string, terms: string[]): Score | undefined {
  const untyped = matchLabel(label, terms, Number.POSITIVE_INFINITY);
  return untyped === undefined ? undefined : { naming: Naming.noServer, untyped };
}

/**
 * Returns the commands that match a query, best first. If the query names a server exactly and asks for something
 * that this server does not offer, a server with a longer name does not stand in for it.
 */
export function rank<Command extends Labelled>(commands: Command[], query: string): Command[] {
  const terms = termsOf(query);
  const readings = readingsOf(terms);
  // Hundreds of servers share a dozen labels, so each name and each label is compared with the query only once.
  const namingsOf = remembering((subject) => readings.map(({ name }) => namingOf(subject, name)));
  const matchOf = remembering((label) => matchReadings(label, terms, readings));
  const matches: (Score & { command: Command })[] = [];
  for (const command of commands) {
    const { subject, label } = command;
    const score = subject
      ? scoreForServer(readings, namingsOf(subject), matchOf(label))
      : scoreWithoutServer(label, terms);
    if (score) matches.push({ command, naming: score.naming, untyped: score.untyped });
  }
  const namesServer = commands.some(({ subject }) => subject && namingsOf(subject).some(isExact));
  const lacksAction = namesServer && !matches.some(({ naming }) => isExact(naming));
  return matches
    .filter(({ naming }) => !lacksAction || (naming !== Naming.start && naming !== Naming.inside))
    .sort(byScore)
    .map(({ command }) => command);
}
