CREATE TABLE "dismissed_suggestions" (
	"id" text PRIMARY KEY NOT NULL,
	"dismissed_by" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE INDEX "minable_episodes" ON "episodes" USING btree ("created_at","id") WHERE "episodes"."seed" < 1000000;