"use client";

import { InputError } from "@tandem/core/common";
import { apiNames, apis } from "@tandem/core/llm";
import type { ReactNode } from "react";
import {
  apiOf,
  choicesOf,
  dialectsFor,
  draftOf,
  followDefaults,
} from "#features/endpoints/endpoint-draft.ts";
import { withQuery } from "#ui/address.ts";
import { apiClient } from "#ui/api-client.ts";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";

const APIS = apiNames.map((value) => ({ value, label: apis[value].title }));
const PRICE = { type: "number", step: "any", placeholder: "Unknown" };

/** Registers a planner with the few settings that have no default, and tests it. */
export function ConnectForm(): ReactNode {
  const { pending, problems, onSubmit } = useMutation();
  const { values, number, field, otherProblems } = useForm(draftOf(), problems, {
    follow: followDefaults,
  });
  const api = apiOf(values);
  const connect = onSubmit(async () => {
    const [input, output] = [number("prices.input"), number("prices.output")];
    if ((input === undefined) !== (output === undefined))
      throw InputError.at("", "Give both prices, or neither.");
    const { id, name } = await apiClient.endpoints.register.mutate({
      name: values.name,
      role: "planner",
      api,
      url: values.url.trim() || apis[api].url,
      model: values.model,
      key: values.key.trim() || undefined,
      prompt: { ...choicesOf(values), points: true },
      prices: input === undefined || output === undefined ? null : { input, output },
    });
    await apiClient.endpoints.test.mutate({ id });
    return withQuery("/evaluate", { model: `model:${name}` });
  });
  return (
    <form onSubmit={connect} className="mt-3 flex flex-col gap-3">
      <div className="grid items-end gap-3 sm:grid-cols-2">
        {field("name", "Name", { placeholder: "qwen", required: true })}
        {field("api", "API", { options: APIS })}
        {field("url", "Address", { placeholder: apis[api].url })}
        {field("model", "Its name on the server", {
          placeholder: "Qwen/Qwen2.5-VL-7B-Instruct",
          required: true,
        })}
        {field("key", "Key", { type: "password", help: "Stored encrypted.", placeholder: "None" })}
        {field("prompt.dialect", "Dialect", {
          help: "How it writes actions. The test names the one that fits.",
          options: dialectsFor(values),
        })}
        {field("prices.input", "$ a million tokens read", PRICE)}
        {field("prices.output", "$ a million tokens written", PRICE)}
      </div>
      {otherProblems()}
      <button type="submit" disabled={pending} className="button self-start">
        Connect and test
      </button>
    </form>
  );
}
