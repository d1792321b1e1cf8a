import { InputError, parseSettings, unknownValue } from "../../common/index.ts";
import type { Budget } from "../../llm/index.ts";
import { budgetSetting } from "./budget.ts";
import { isBudgetPath, overlay, type Settings, scopesOf, sweepSchema } from "./sweep.ts";

/** A budget that is written in a sweep's variant. It bounds all runs of that variant together. */
interface VariantBudget {
  variant: string;
  budget: Budget;
  scopes: string[];
}

function budgetIn(changes: Settings): Budget {
  const written = Object.entries(changes).filter(([path]) => isBudgetPath(path));
  return parseSettings(budgetSetting, overlay({}, Object.fromEntries(written)).budget);
}

/** The run's own budget, and that of each variant that has one. */
export function budgetsOf(settings: Settings): { budget: Budget; variants: VariantBudget[] } {
  const sweep = sweepSchema.parse(settings.sweep ?? {});
  const variants = Object.entries(sweep.variants ?? {}).flatMap(([variant, changes]) => {
    const budget = budgetIn(changes ?? {});
    if (Object.keys(budget).length === 0) return [];
    return [{ variant, budget, scopes: scopesOf({ ...sweep, variants: { [variant]: changes } }) }];
  });
  return { budget: budgetIn(settings), variants };
}

/** A run's settings with another budget, for itself or for one variant. Throws `InputError`. */
export function withBudget(settings: Settings, budget: Budget, variant?: string): Settings {
  if (variant === undefined) return { ...settings, budget };
  const { variants = {}, ...sweep } = sweepSchema.parse(settings.sweep ?? {});
  if (!Object.hasOwn(variants, variant))
    throw InputError.at("variant", unknownValue("variant", variant, Object.keys(variants)));
  const others = Object.entries(variants[variant] ?? {}).filter(([path]) => !isBudgetPath(path));
  const changes = { ...Object.fromEntries(others), budget };
  return { ...settings, sweep: { variants: { ...variants, [variant]: changes }, ...sweep } };
}
