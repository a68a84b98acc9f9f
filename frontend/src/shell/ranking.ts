/** What the palette matches a query against. */
export interface Labelled {
  /** The server that it acts on. */
  subject?: string;
  label: string;
}

/** How a query names a command's server, best first. */
const Naming = { exact: 0, ignoringCase: 1, noServer: 2, start: 3, inside: 4, unnamed: 5 };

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

function namingOf(subject: string, term: string): number | undefined {
  if (subject === term) return Naming.exact;
  const name = subject.toLowerCase();
  const part = term.toLowerCase();
  if (name === part) return Naming.ignoringCase;
  if (name.startsWith(part)) return Naming.start;
  return name.includes(part) ? Naming.inside : undefined;
}

const isExact = (naming = Naming.unnamed): boolean => naming <= Naming.ignoringCase;
const byScore = (a: Score, b: Score): number => a.naming - b.naming || a.untyped - b.untyped;

/** What matchLabel says of a label: for all of a query, and for the query without each term in turn. */
interface LabelMatch {
  whole: number | undefined;
  without: (number | undefined)[];
}

function matchReadings(label: string, terms: string[]): LabelMatch {
  return {
    whole: matchLabel(label, terms, 1),
    without: terms.map((_, at) => matchLabel(label, terms.toSpliced(at, 1), at === terms.length - 1 ? 0 : 1)),
  };
}

/** Scores a server's command on its best reading: that one of the terms names the server, or that none does. */
function scoreForServer(namings: (number | undefined)[], { whole, without }: LabelMatch): Score | undefined {
  let best = whole === undefined ? undefined : { naming: Naming.unnamed, untyped: whole };
  namings.forEach((naming, at) => {
    const untyped = without[at];
    if (naming === undefined || untyped === undefined) return;
    // Part of a name counts only before the action or after the whole of it, so "sign out" is not "outlook: Sign in".
    const counts = isExact(naming) || at === 0 || untyped === 0;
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
  // Hundreds of servers share a dozen labels, so each name and each label is compared with the query only once.
  const namingsOf = remembering((subject) => terms.map((term) => namingOf(subject, term)));
  const readingsOf = remembering((label) => matchReadings(label, terms));
  const matches: (Score & { command: Command })[] = [];
  for (const command of commands) {
    const { subject, label } = command;
    const score = subject ? scoreForServer(namingsOf(subject), readingsOf(label)) : scoreWithoutServer(label, terms);
    if (score) matches.push({ command, naming: score.naming, untyped: score.untyped });
  }
  const namesServer = commands.some(({ subject }) => subject && namingsOf(subject).some(isExact));
  const lacksAction = namesServer && !matches.some(({ naming }) => isExact(naming));
  return matches
    .filter(({ naming }) => !lacksAction || (naming !== Naming.start && naming !== Naming.inside))
    .sort(byScore)
    .map(({ command }) => command);
}
