CREATE TABLE "archived_names" (
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "archived_names_kind_name_pk" PRIMARY KEY("kind","name")
);
--> statement-breakpoint
CREATE TABLE "former_names" (
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"renamed_to" text NOT NULL,
	CONSTRAINT "former_names_kind_name_pk" PRIMARY KEY("kind","name")
);
