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
UPDATE "sites" SET "approval" = 'none' WHERE "disposable";
