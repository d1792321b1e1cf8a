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
GROUP BY 1, 2, 3;
