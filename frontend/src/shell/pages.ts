import type { LucideIcon } from "@lucide/svelte";
import Activity from "@lucide/svelte/icons/activity";
import ChartBar from "@lucide/svelte/icons/chart-bar";
import FlaskConical from "@lucide/svelte/icons/flask-conical";
import Folders from "@lucide/svelte/icons/folders";
import LibraryBig from "@lucide/svelte/icons/library-big";
import Plug from "@lucide/svelte/icons/plug";
import Settings from "@lucide/svelte/icons/settings";
import Stethoscope from "@lucide/svelte/icons/stethoscope";
import type { Component } from "svelte";
import type { Page } from "@/state/ui.svelte";

interface PageEntry {
  page: Page;
  label: string;
  icon: LucideIcon;
  key: string;
  /** Every page but the first is loaded on first use, to keep it out of the launch. */
  load?: () => Promise<{ default: Component }>;
}

export const PAGES: PageEntry[] = [
  { page: "servers", label: "Servers", icon: Plug, key: "0" },
  {
    page: "usage",
    label: "Usage",
    icon: Activity,
    key: "5",
    load: () => import("@/features/usage/UsagePage.svelte"),
  },
  {
    page: "context",
    label: "Context",
    icon: ChartBar,
    key: "1",
    load: () => import("./Context.svelte"),
  },
  {
    page: "projects",
    label: "Projects",
    icon: Folders,
    key: "2",
    load: () => import("@/features/projects/ProjectsPage.svelte"),
  },
  {
    page: "workbench",
    label: "Workbench",
    icon: FlaskConical,
    key: "W",
    load: () => import("@/features/runner/WorkbenchPage.svelte"),
  },
  {
    page: "catalog",
    label: "Catalog",
    icon: LibraryBig,
    key: "3",
    load: () => import("@/features/catalog/CatalogPage.svelte"),
  },
  {
    page: "problems",
    label: "Problems",
    icon: Stethoscope,
    key: "4",
    load: () => import("@/features/doctor/ProblemsPage.svelte"),
  },
  {
    page: "preferences",
    label: "Preferences",
    icon: Settings,
    key: ",",
    load: () => import("@/features/preferences/PreferencesPage.svelte"),
  },
];
