import type { AccountField } from "./account-form.tsx";

export const nameField = { name: "name", label: "Name", type: "text", autoComplete: "name" };
export const emailField = {
  name: "email",
  label: "Email",
  type: "email",
  autoComplete: "username",
};

export function currentPassword(name: string, label: string): AccountField {
  return { name, label, type: "password", autoComplete: "current-password" };
}

export function newPassword(label: string): AccountField {
  const help = "At least 8 characters.";
  return { name: "password", label, type: "password", autoComplete: "new-password", help };
}
