import type { Download } from "@tandem/core/gui";
import type { ReactNode } from "react";

/** The files that an episode or a task has downloaded. One that was not kept has only its name. */
export function DownloadLinks({ downloads }: { downloads: readonly Download[] }): ReactNode {
  return (
    <ul aria-label="Downloads" className="flex flex-wrap gap-x-3">
      {downloads.map(({ name, file }, index) => (
        <li key={index}>
          {file ? (
            <a href={`/api/v1/downloads/${file}`} className="link">
              {name}
            </a>
          ) : (
            name
          )}
        </li>
      ))}
    </ul>
  );
}
