--> statement-breakpoint
-- What runs have spent so far, on the day on which each stage began.
INSERT INTO "spending" ("endpoint_id", "day", "source", "calls", "unpriced_calls", "unanswered", "prompt_tokens", "completion_tokens", "dollars")
SELECT "endpoints"."id", ("stages"."created_at" AT TIME ZONE 'UTC')::date,
	CASE WHEN "stages"."operation" = 'testEndpoint' THEN 'test' ELSE 'run' END,
	sum("calls"), sum("unpriced_calls"), sum("failures"), sum("prompt_tokens"), sum("completion_tokens"), sum("dollars")
FROM "usage"
JOIN "stages" ON "stages"."key" = "usage"."stage_key"
JOIN "models" ON "models"."id" = "usage"."model_id"
JOIN "endpoints" ON "endpoints"."name" = "models"."name"
GROUP BY 1, 2, 3;
