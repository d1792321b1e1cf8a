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
  AND (results.metrics -> 'successRate' ->> 'n')::int = had;
