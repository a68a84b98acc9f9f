import * as icons from "simple-icons";

/**
 * Makers' marks from Simple Icons, by the name of a bundled entry. Only those named here are bundled, and they load
 * with the catalog's page. A mark that has a licence of its own, other than CC0, is left out.
 */
export const MARKS: Record<string, icons.SimpleIcon> = {
  "astro-docs": icons.siAstro,
  atlassian: icons.siAtlassian,
  "brave-search": icons.siBrave,
  "chrome-devtools": icons.siGooglechrome,
  clickhouse: icons.siClickhouse,
  cloudflare: icons.siCloudflare,
  "cloudflare-docs": icons.siCloudflare,
  datadog: icons.siDatadog,
  duckdb: icons.siDuckdb,
  eslint: icons.siEslint,
  everything: icons.siModelcontextprotocol,
  fetch: icons.siModelcontextprotocol,
  filesystem: icons.siModelcontextprotocol,
  gcloud: icons.siGooglecloud,
  git: icons.siModelcontextprotocol,
  github: icons.siGithub,
  gitlab: icons.siGitlab,
  grafana: icons.siGrafana,
  "hugging-face": icons.siHuggingface,
  kubernetes: icons.siKubernetes,
  linear: icons.siLinear,
  memory: icons.siModelcontextprotocol,
  miro: icons.siMiro,
  mongodb: icons.siMongodb,
  neon: icons.siNeon,
  netlify: icons.siNetlify,
  "next-devtools": icons.siNextdotjs,
  notion: icons.siNotion,
  perplexity: icons.siPerplexity,
  posthog: icons.siPosthog,
  postman: icons.siPostman,
  prisma: icons.siPrisma,
  qdrant: icons.siQdrant,
  redis: icons.siRedis,
  resend: icons.siResend,
  sentry: icons.siSentry,
  "sequential-thinking": icons.siModelcontextprotocol,
  shadcn: icons.siShadcnui,
  sonarqube: icons.siSonarqubecloud,
  stripe: icons.siStripe,
  supabase: icons.siSupabase,
  svelte: icons.siSvelte,
  terraform: icons.siTerraform,
  time: icons.siModelcontextprotocol,
  todoist: icons.siTodoist,
  vercel: icons.siVercel,
};

/** Reports whether a colour, as six hex digits, is so light that a mark on it must be dark. */
export function isLight(hex: string): boolean {
  const channel = (at: number): number => Number.parseInt(hex.slice(at, at + 2), 16);
  return 0.299 * channel(0) + 0.587 * channel(2) + 0.114 * channel(4) > 160;
}
