ALTER TABLE "sites" ADD COLUMN "certificate" text;--> statement-breakpoint
ALTER TABLE "sites" ADD COLUMN "sealed_secrets" json DEFAULT '{}'::json NOT NULL;