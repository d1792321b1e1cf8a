ALTER TABLE "reviews" ADD COLUMN "owner" text DEFAULT 'unknown:' NOT NULL;--> statement-breakpoint
ALTER TABLE "reviews" ADD COLUMN "revision" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "reviews" ADD COLUMN "earlier" json DEFAULT '[]'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "rules" ADD COLUMN "owner" text DEFAULT 'unknown:' NOT NULL;--> statement-breakpoint
ALTER TABLE "rules" ADD COLUMN "revision" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "dataset_names" ADD COLUMN "version" integer DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "datasets" ADD COLUMN "title" text;--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "note_author" json;--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "note_revision" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "owner" text DEFAULT 'unknown:' NOT NULL;--> statement-breakpoint
ALTER TABLE "agents" ADD COLUMN "requested_at" timestamp with time zone DEFAULT now() NOT NULL;--> statement-breakpoint
ALTER TABLE "results" ADD COLUMN "owner" text DEFAULT 'unknown:' NOT NULL;--> statement-breakpoint
ALTER TABLE "results" ADD COLUMN "submitted_at" timestamp with time zone DEFAULT now() NOT NULL;--> statement-breakpoint
-- 0.1.0 stored a member's name or a token's label. It is one person's if only one can have used it then.
CREATE FUNCTION pg_temp.owner_of(label text, moment timestamptz) RETURNS text LANGUAGE sql AS $$
  SELECT CASE WHEN count(*) = 1 THEN min(owner) ELSE 'unknown:' || label END FROM (
    SELECT id::text AS owner FROM users WHERE name = label AND created_at <= moment
    UNION
    -- A token's use is noted at most once a minute.
    SELECT coalesce(user_id::text, 'lab:' || name) FROM tokens
    WHERE name = label AND created_at <= moment AND last_used_at >= moment - interval '2 minutes'
    UNION
    SELECT 'lab:' || label WHERE label IN ('command line', 'tandem start')
  ) candidates
$$;--> statement-breakpoint
UPDATE experiments SET owner = pg_temp.owner_of(submitted_by, created_at);--> statement-breakpoint
UPDATE rules SET owner = pg_temp.owner_of(edited_by, created_at);--> statement-breakpoint
UPDATE reviews SET owner = pg_temp.owner_of(settled_by, settled_at), revision = 1 WHERE settled_by IS NOT NULL;--> statement-breakpoint
DROP FUNCTION pg_temp.owner_of;--> statement-breakpoint
UPDATE entries SET owner = 'lab:' || submitted_by WHERE owner = 'lab';--> statement-breakpoint
UPDATE outside_episodes SET owner = entries.owner FROM entries WHERE entries.id = entry_id;--> statement-breakpoint
UPDATE experiments SET owner = entries.owner FROM entries WHERE entries.experiment_id = experiments.id;--> statement-breakpoint
UPDATE results SET owner = experiments.owner, submitted_at = experiments.created_at
FROM experiments WHERE experiments.id = experiment_id;--> statement-breakpoint
-- Predictions that come again from another label, or that an agent made, were scored again.
UPDATE results SET owner = original.owner, submitted_at = original.submitted_at
FROM experiments run, (
  SELECT DISTINCT ON (predictions, entrant, agent_id)
    predictions, entrant, agent_id, results.owner, submitted_at, submitted_by
  FROM results JOIN experiments ON experiments.id = experiment_id
  ORDER BY predictions, entrant, agent_id, submitted_at
) original
WHERE run.id = results.experiment_id AND run.recipe = 'score'
  AND results.predictions = original.predictions AND results.entrant = original.entrant
  AND results.agent_id IS NOT DISTINCT FROM original.agent_id
  AND (results.agent_id IS NOT NULL OR run.submitted_by <> original.submitted_by);--> statement-breakpoint
-- Every name goes on meaning what it meant, and every board keeps the title that its readers know.
UPDATE agents SET requested_at = (
  SELECT max(created_at) FROM agents earlier
  WHERE earlier.name = agents.name AND earlier.version <= agents.version
);--> statement-breakpoint
UPDATE dataset_names SET version = (
  SELECT count(*) FROM dataset_names earlier
  WHERE earlier.name = dataset_names.name
    AND (earlier.created_at, earlier.dataset_id) <= (dataset_names.created_at, dataset_names.dataset_id)
);--> statement-breakpoint
UPDATE datasets SET title = (
  SELECT name FROM dataset_names WHERE dataset_id = datasets.id ORDER BY created_at DESC LIMIT 1
);
