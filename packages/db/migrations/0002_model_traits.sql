-- The defaults are a compact model's traits, and last only until the stored models have theirs.
ALTER TABLE "models"
	ADD COLUMN "pretrained" boolean DEFAULT false NOT NULL,
	ADD COLUMN "external" boolean DEFAULT false NOT NULL,
	ADD COLUMN "finishes" boolean DEFAULT false NOT NULL,
	ADD COLUMN "points" boolean DEFAULT true NOT NULL,
	ADD COLUMN "repeats" boolean DEFAULT true NOT NULL,
	ADD COLUMN "training" text DEFAULT 'full' NOT NULL;--> statement-breakpoint
-- PostgreSQL reads no field of JSON that holds NUL or half a surrogate pair, as a template may.
UPDATE "models" SET "pretrained" = true, "external" = true, "finishes" = true, "repeats" = false,
	"points" = (regexp_replace("source"::text, '\\u[0-9a-f]{4}', '\\u0020', 'g')::json #>> '{prompt,points}')::boolean IS TRUE,
	"training" = CASE "backend" WHEN 'vlm' THEN 'lora' ELSE 'none' END
WHERE "backend" <> 'compact';--> statement-breakpoint
ALTER TABLE "models"
	ALTER COLUMN "needs" DROP DEFAULT,
	ALTER COLUMN "pretrained" DROP DEFAULT,
	ALTER COLUMN "external" DROP DEFAULT,
	ALTER COLUMN "finishes" DROP DEFAULT,
	ALTER COLUMN "points" DROP DEFAULT,
	ALTER COLUMN "repeats" DROP DEFAULT,
	ALTER COLUMN "training" DROP DEFAULT;
