CREATE TABLE "calls" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"endpoint_id" uuid NOT NULL,
	"source" text NOT NULL,
	"experiment_id" uuid,
	"task_id" uuid,
	"seconds" double precision DEFAULT 0 NOT NULL,
	"prompt_tokens" double precision,
	"completion_tokens" double precision,
	"dollars" double precision,
	"failure" text,
	"ended_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "live_screens" (
	"stage_key" text PRIMARY KEY NOT NULL,
	"job_id" text NOT NULL,
	"shown" json NOT NULL,
	"shown_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "planned_stages" json DEFAULT '{}'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "target_id" text;--> statement-breakpoint
ALTER TABLE "shares" ADD COLUMN "description" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "calls" ADD CONSTRAINT "calls_endpoint_id_endpoints_id_fk" FOREIGN KEY ("endpoint_id") REFERENCES "public"."endpoints"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "live_screens" ADD CONSTRAINT "live_screens_stage_key_stages_key_fk" FOREIGN KEY ("stage_key") REFERENCES "public"."stages"("key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "calls_endpoint_id_id_index" ON "calls" USING btree ("endpoint_id","id");--> statement-breakpoint
ALTER TABLE "experiments" DROP COLUMN "exploration_count";--> statement-breakpoint
-- Read as text, since PostgreSQL refuses to look into JSON that holds a NUL. A pin is [name, id].
UPDATE "experiments" SET "target_id" = coalesce(
	CASE WHEN strpos("settings"::text, '"dataset":"') > 0
		THEN substring("inputs"::text from '"datasets":\[\["(?:[^"\\]|\\.)*","([^"]+)"') END,
	substring("inputs"::text from '"suites":\[\["(?:[^"\\]|\\.)*","([^"]+)"'),
	substring("settings"::text from '"suiteHash":"([^"]+)"'),
	substring("settings"::text from '"suite":"([^"]+)"'));
