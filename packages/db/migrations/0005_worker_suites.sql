CREATE TABLE "worker_suites" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"definition" json NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "workers" ADD COLUMN "offers" json DEFAULT '{}'::json NOT NULL;