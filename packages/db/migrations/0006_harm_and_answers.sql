ALTER TABLE "episodes" ADD COLUMN "harm" boolean;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "answer" text;