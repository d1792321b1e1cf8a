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
