export interface FieldSpec {
  /** The backend's name for the field. */
  key: string;
  label: string;
  only?: "stdio" | "http";
  half?: boolean;
  lines?: number;
  mono?: boolean;
  hint?: string;
  placeholder?: string;
  options?: { value: string; label: string }[];
}

const VALUES = "$\u{7b}VAR} reads a variable, and !command uses a command's output. Both keep secrets out of the file.";
const stdio = { only: "stdio", mono: true } as const;
const http = { only: "http", mono: true } as const;

export const BASIC: FieldSpec[] = [
  { ...stdio, key: "command", label: "Command", half: true, placeholder: "npx" },
  { ...stdio, key: "cwd", label: "Working directory", half: true, placeholder: "The workspace" },
  { ...stdio, key: "args", label: "Arguments", lines: 2, hint: "One a line, with no quoting needed." },
  { ...stdio, key: "env", label: "Environment", lines: 2, placeholder: "KEY=value", hint: VALUES },
  { ...http, key: "url", label: "URL", placeholder: "https://example.com/mcp" },
  { ...http, key: "headers", label: "Headers", lines: 2, placeholder: "Header: value", hint: VALUES },
  {
    ...http,
    key: "bearerVar",
    label: "Bearer token env var",
    placeholder: "API_TOKEN",
    hint: "Leave it empty to sign in with OAuth.",
  },
  { ...http, key: "oauth.clientId", label: "OAuth client ID", half: true, placeholder: "Only if you were given one" },
  { ...http, key: "oauth.clientSecret", label: "OAuth client secret", half: true },
  { key: "description", label: "Description", half: true, hint: "The model reads this too." },
];

export const ADVANCED: FieldSpec[] = [
  { key: "timeout", label: "Timeout in seconds", half: true, placeholder: "60" },
  {
    key: "protocol",
    label: "Protocol",
    half: true,
    options: [
      { value: "auto", label: "Automatic" },
      { value: "2026-07-28", label: "2026-07-28 (Pi 1.8 and later)" },
    ],
  },
  { ...http, key: "oauth.scope", label: "OAuth scope", half: true },
  { ...http, key: "oauth.clientName", label: "OAuth client name", half: true, placeholder: "pi" },
  { ...http, key: "oauth.callbackPort", label: "Callback port", half: true, placeholder: "Any free port" },
  { ...http, key: "oauth.callbackUrl", label: "Callback URL", half: true, placeholder: "http://127.0.0.1/callback" },
  {
    only: "http",
    key: "oauth.clientRegistration",
    label: "Client registration",
    half: true,
    options: [
      { value: "auto", label: "Automatic" },
      { value: "dcr", label: "Dynamic registration" },
      { value: "cimd", label: "Client ID Metadata Document" },
    ],
  },
  { ...http, key: "auth.provider", label: "Use a provider's credential", half: true, placeholder: "Provider name" },
  { ...http, key: "oauth.authServerMetadataUrl", label: "Authorization server metadata URL" },
];
