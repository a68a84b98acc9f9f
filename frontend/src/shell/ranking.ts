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

/** Scores a command on the reading that the term at one place names its server, and the others its action. */
function scoreWithNameAt(at: number, subject: string, label: string, terms: string[]): Score | undefined {
  const naming = namingOf(subject, terms[at] ?? "");
  if (naming === undefined) return undefined;
  const isLast = at === terms.length - 1;
  const untyped = matchLabel(label, terms.toSpliced(at, 1), isLast ? 0 : 1);
  if (untyped === undefined) return undefined;
  // Part of a name counts only before the action or after the whole of it, so "sign out" is not "outlook: Sign in".
  return isExact(naming) || at === 0 || untyped === 0 ? { naming, untyped } : undefined;
}

function scoreOf({ subject, label }: Labelled, terms: string[]): Score | undefined {
  if (!subject) {
    const untyped = matchLabel(label, terms, Number.POSITIVE_INFINITY);
    return untyped === undefined ? undefined : { naming: Naming.noServer, untyped };
  }
  const scores = terms.flatMap((_, at) => scoreWithNameAt(at, subject, label, terms) ?? []);
  const untyped = matchLabel(label, terms, 1);
  if (untyped !== undefined) scores.push({ naming: Naming.unnamed, untyped });
  return scores.sort(byScore)[0];
}

/**
 * Returns the commands that match a query, best first. If the query names a server exactly and asks for something
 * that this server does not offer, a server with a longer name does not stand in for it.
 */
export function rank<Command extends Labelled>(commands: Command[], query: string): Command[] {
  const terms = termsOf(query);
  const matches = commands.flatMap((command) => {
    const score = scoreOf(command, terms);
    return score ? [{ command, ...score }] : [];
  });
  const namesServer = commands.some(({ subject }) => subject && terms.some((term) => isExact(namingOf(subject, term))));
  const lacksAction = namesServer && !matches.some(({ naming }) => isExact(naming));
  return matches
    .filter(({ naming }) => !lacksAction || (naming !== Naming.start && naming !== Naming.inside))
    .sort(byScore)
    .map(({ command }) => command);
}
