/** Between a scope and what lies within it, in nested scopes and in the titles of stages. */
export const WITHIN = " · ";

export const scopeName = (scope: string): string => scope || "The run itself";
