-- Work belongs to a member, and names have versions.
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
);--> statement-breakpoint

-- Endpoints' spending, and its daily cap.
CREATE TABLE "spending" (
	"endpoint_id" uuid NOT NULL,
	"day" date NOT NULL,
	"source" text NOT NULL,
	"calls" integer DEFAULT 0 NOT NULL,
	"unpriced_calls" integer DEFAULT 0 NOT NULL,
	"unanswered" integer DEFAULT 0 NOT NULL,
	"prompt_tokens" double precision DEFAULT 0 NOT NULL,
	"completion_tokens" double precision DEFAULT 0 NOT NULL,
	"dollars" double precision DEFAULT 0 NOT NULL,
	"most_prompt_tokens" double precision DEFAULT 0 NOT NULL,
	"most_completion_tokens" double precision DEFAULT 0 NOT NULL,
	CONSTRAINT "spending_endpoint_id_day_source_pk" PRIMARY KEY("endpoint_id","day","source")
);
--> statement-breakpoint
CREATE TABLE "task_costs" (
	"task_id" uuid PRIMARY KEY NOT NULL,
	"dollars" double precision
);
--> statement-breakpoint
ALTER TABLE "endpoint_places" ADD COLUMN "reserved_dollars" double precision DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "endpoint_places" ADD COLUMN "reserved_tokens" double precision DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "endpoint_places" ADD COLUMN "stage_key" text;--> statement-breakpoint
ALTER TABLE "endpoints" ADD COLUMN "daily_cap" double precision DEFAULT 20;--> statement-breakpoint
ALTER TABLE "spending" ADD CONSTRAINT "spending_endpoint_id_endpoints_id_fk" FOREIGN KEY ("endpoint_id") REFERENCES "public"."endpoints"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "task_costs" ADD CONSTRAINT "task_costs_task_id_tasks_id_fk" FOREIGN KEY ("task_id") REFERENCES "public"."tasks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
-- What runs have spent so far, on the day on which each stage began.
INSERT INTO "spending" ("endpoint_id", "day", "source", "calls", "unpriced_calls", "unanswered", "prompt_tokens", "completion_tokens", "dollars")
SELECT "endpoints"."id", ("stages"."created_at" AT TIME ZONE 'UTC')::date,
	CASE WHEN "stages"."operation" = 'testEndpoint' THEN 'test' ELSE 'run' END,
	sum("calls"), sum("unpriced_calls"), sum("failures"), sum("prompt_tokens"), sum("completion_tokens"), sum("dollars")
FROM "usage"
JOIN "stages" ON "stages"."key" = "usage"."stage_key"
JOIN "models" ON "models"."id" = "usage"."model_id"
JOIN "endpoints" ON "endpoints"."name" = "models"."name"
GROUP BY 1, 2, 3;--> statement-breakpoint

-- Sites hold writes.
CREATE TABLE "task_writes" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"task_id" uuid NOT NULL,
	"held" json NOT NULL,
	"shown_to" text[] DEFAULT '{}' NOT NULL,
	"verdict" text,
	"answered_by" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"expires_at" timestamp with time zone,
	"answered_at" timestamp with time zone
);
--> statement-breakpoint
ALTER TABLE "outside_episodes" ADD COLUMN "withdrawal" text;--> statement-breakpoint
ALTER TABLE "sites" ADD COLUMN "forbidden" json DEFAULT '{"controls":[],"urls":[]}'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "sites" ADD COLUMN "approval" text DEFAULT 'writes' NOT NULL;--> statement-breakpoint
ALTER TABLE "sites" ADD COLUMN "read_only_urls" json DEFAULT '[]'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "approval" text DEFAULT 'none' NOT NULL;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "dry_run" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "task_writes" ADD CONSTRAINT "task_writes_task_id_tasks_id_fk" FOREIGN KEY ("task_id") REFERENCES "public"."tasks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "task_writes_task_id_created_at_index" ON "task_writes" USING btree ("task_id","created_at");--> statement-breakpoint
UPDATE "sites" SET "approval" = 'none' WHERE "disposable";--> statement-breakpoint

-- Stages have fingerprints, and runners are shared.
DROP INDEX "jobs_stage_key_index";--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "paused_seconds" double precision DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "worker" text;--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "held_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "attempts" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "jobs" ADD COLUMN "resources" json DEFAULT '[]'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "jobs" ADD COLUMN "earlier_spans" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "stages" ADD COLUMN "request_key" text;--> statement-breakpoint
ALTER TABLE "stages" ADD COLUMN "fingerprint" json;--> statement-breakpoint
ALTER TABLE "workers" ADD COLUMN "fingerprint" json;--> statement-breakpoint
ALTER TABLE "jobs" ADD CONSTRAINT "jobs_stageKey_position_unique" UNIQUE("stage_key","position");--> statement-breakpoint
-- Each "Resumed" follows the line with which the run had ended. A run that had not started lost no time.
UPDATE experiments SET paused_seconds = pauses.seconds
FROM (
  SELECT resumed.experiment_id, sum(extract(epoch FROM resumed.created_at - ended.at)) AS seconds
  FROM logs resumed
  JOIN experiments run ON run.id = resumed.experiment_id AND run.started_at < resumed.created_at
  CROSS JOIN LATERAL (
    SELECT max(created_at) AS at FROM logs
    WHERE experiment_id = resumed.experiment_id AND id < resumed.id
      AND (level = 'error' OR message = 'Cancelled')
  ) ended
  WHERE resumed.message = 'Resumed' AND resumed.once_key IS NULL AND ended.at IS NOT NULL
  GROUP BY resumed.experiment_id
) pauses
WHERE experiments.id = pauses.experiment_id;--> statement-breakpoint
-- 0.1.0 could finish a stage without all its episodes. What was scored from one stays, and stops ranking.
-- Escapes are blanked first, since PostgreSQL refuses to look into JSON that holds a NUL.
WITH played AS MATERIALIZED (
  SELECT key,
    regexp_replace(input::text, '\\u[0-9a-fA-F]{4}', '\\u0020', 'g')::jsonb AS input,
    regexp_replace(output::text, '\\u[0-9a-fA-F]{4}', '\\u0020', 'g')::jsonb AS output
  FROM stages WHERE operation IN ('play', 'teach') AND finished_at IS NOT NULL
), short AS (
  SELECT DISTINCT experiment_id, title, input #>> '{agent,planner}' AS planner, had, asked
  FROM played
  JOIN experiment_stages ON stage_key = key
  CROSS JOIN LATERAL (
    SELECT jsonb_array_length(output -> 'outcomes') AS had,
      (SELECT count(DISTINCT task) FROM jsonb_array_elements(input -> 'tasks') task)
        * (SELECT count(DISTINCT seed) FROM jsonb_array_elements(input -> 'seeds') seed) AS asked
  ) counts
  WHERE had < asked
), warned AS (
  INSERT INTO logs (experiment_id, level, message)
  SELECT experiment_id, 'warning',
    format('"%s" has only %s of its %s episodes, so the figures from it are wrong. Run it again.', title, had, asked)
  FROM short
)
UPDATE results
SET unranked_because = format('Only %s of its %s episodes were scored. Run it again.', had, asked)
FROM short, agents
WHERE results.experiment_id = short.experiment_id AND unranked_because IS NULL
  AND agents.id = results.agent_id AND agents.planner_id = short.planner
  AND (results.metrics -> 'successRate' ->> 'n')::int = had;--> statement-breakpoint

-- A figure says what its `n` counts and what its interval resampled, where a result's row tells.
-- The JSON is edited as text, which keeps the order of metrics, and any NUL in a breakdown's names.
CREATE FUNCTION pg_temp.sample(unit text, drawn text, count text) RETURNS text LANGUAGE sql AS $$
  SELECT format(',"unit":"%s","resampled":{"unit":"%s","count":%s}}', unit, drawn, count)
$$;--> statement-breakpoint
-- `episodeSuccess` had steps as its `n`. In a row that holds only some steps, its episodes are not known.
CREATE FUNCTION pg_temp.on_dataset(metrics json, counts json) RETURNS json LANGUAGE sql AS $$
  SELECT regexp_replace(regexp_replace(regexp_replace(metrics::text,
    '("episodeSuccess":\{[^{}]*"n":)' || steps || '\}',
    '\1' || episodes || pg_temp.sample('episode', 'episode', episodes), 'g'),
    '("(?:stepSuccess|typeAccuracy)":\{[^{}]*"n":' || steps || ')\}',
    '\1' || pg_temp.sample('step', 'episode', episodes), 'g'),
    '("episodeSuccess":\{[^{}]*"n":\d+)\}', '\1,"unit":"step"}', 'g')::json
  FROM (SELECT counts->>'steps' AS steps, counts->>'episodes' AS episodes) AS sizes
$$;--> statement-breakpoint
-- A live result's breakdowns have one row for each task. A single task's seeds were resampled.
CREATE FUNCTION pg_temp.on_suite(metrics json, breakdowns json) RETURNS json LANGUAGE sql AS $$
  SELECT regexp_replace(metrics::text, '("successRate":\{[^{}]*"n":(\d+))\}',
    '\1' || CASE WHEN tasks > 1 THEN pg_temp.sample('episode', 'task', tasks::text)
      ELSE pg_temp.sample('episode', 'episode', '\2') END, 'g')::json
  FROM (SELECT count(*) AS tasks FROM regexp_matches(breakdowns::text, '"successRate":\{"value"', 'g')) AS sizes
$$;--> statement-breakpoint
-- A run repeats the metrics of its last results, or their mean over a sweep's seeds.
UPDATE "experiments" SET "metrics" = pg_temp.on_dataset("experiments"."metrics", "last"."counts")
FROM (
  SELECT DISTINCT ON ("experiment_id") "experiment_id", "counts" FROM "results"
  WHERE "counts" IS NOT NULL ORDER BY "experiment_id", "created_at" DESC
) AS "last" WHERE "last"."experiment_id" = "experiments"."id";--> statement-breakpoint
UPDATE "experiments" SET "metrics" = pg_temp.on_suite("experiments"."metrics", "results"."breakdowns")
FROM "results"
WHERE "results"."experiment_id" = "experiments"."id" AND "results"."counts" IS NULL
  AND ("results"."metrics"->'successRate')::text = ("experiments"."metrics"->'successRate')::text;--> statement-breakpoint
UPDATE "results"
SET "metrics" = pg_temp.on_dataset("metrics", "counts"), "breakdowns" = pg_temp.on_dataset("breakdowns", "counts")
WHERE "counts" IS NOT NULL;--> statement-breakpoint
UPDATE "results"
SET "metrics" = pg_temp.on_suite("metrics", "breakdowns"), "breakdowns" = pg_temp.on_suite("breakdowns", '{}')
WHERE "counts" IS NULL;--> statement-breakpoint
-- A leaderboard's next reader compares its entries again.
UPDATE "results" SET "gap_to" = NULL, "gap" = NULL;--> statement-breakpoint
DROP FUNCTION pg_temp.on_suite, pg_temp.on_dataset, pg_temp.sample;
