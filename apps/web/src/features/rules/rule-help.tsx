import type { ReactNode } from "react";

const topics = {
  Sites:
    "A rule holds where its site equals the step's tag site, website, app or task (the first that it has), in any case. A live task goes by its name, such as login-user. Leave the site empty, or write *, for every site.",
  Phrases:
    "A phrase fits an element whose role, text, label and hints have all of its words between them, in any order and case. “submit button” fits a button that says Submit; “sub” does not.",
  "Dealt with": "An element is dealt with once it has a value, is checked, or has been acted on.",
  Notes: "A note matches no element. It reaches only the critics and judges that read text.",
  Suggestions:
    "They come from the newest episodes outside any test: what always came before a success, and what always did harm. No success that was read breaks one, but a case that nobody has played may.",
  "When they apply":
    "A run takes the rules as they stand when it starts, and its agent keeps those. An edit changes neither a run under way nor an agent already trained.",
};

export function RuleHelp(): ReactNode {
  return (
    <dl aria-label="How rules work" className="card flex flex-col gap-3 bg-panel p-4">
      {Object.entries(topics).map(([topic, text]) => (
        <div key={topic}>
          <dt className="font-medium">{topic}</dt>
          <dd className="text-muted">{text}</dd>
        </div>
      ))}
    </dl>
  );
}
