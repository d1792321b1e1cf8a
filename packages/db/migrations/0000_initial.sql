CREATE TABLE "idempotency_keys" (
	"caller" text NOT NULL,
	"key" text NOT NULL,
	"request_hash" text NOT NULL,
	"response" json,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "idempotency_keys_caller_key_pk" PRIMARY KEY("caller","key")
);
--> statement-breakpoint
CREATE TABLE "identities" (
	"issuer" text NOT NULL,
	"subject" text NOT NULL,
	"user_id" uuid NOT NULL,
	CONSTRAINT "identities_issuer_subject_pk" PRIMARY KEY("issuer","subject")
);
--> statement-breakpoint
CREATE TABLE "invitations" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"secret_hash" text NOT NULL,
	"role" text NOT NULL,
	"note" text,
	"created_by" uuid,
	"made_with" uuid,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"expires_at" timestamp with time zone,
	CONSTRAINT "invitations_secretHash_unique" UNIQUE("secret_hash")
);
--> statement-breakpoint
CREATE TABLE "password_resets" (
	"user_id" uuid PRIMARY KEY NOT NULL,
	"secret_hash" text NOT NULL,
	"created_by" uuid,
	"made_with" uuid,
	"expires_at" timestamp with time zone NOT NULL,
	CONSTRAINT "password_resets_secretHash_unique" UNIQUE("secret_hash")
);
--> statement-breakpoint
CREATE TABLE "tokens" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"secret_hash" text NOT NULL,
	"scope" text DEFAULT 'full' NOT NULL,
	"user_id" uuid,
	"made_with" uuid,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"expires_at" timestamp with time zone,
	"last_used_at" timestamp with time zone,
	CONSTRAINT "tokens_secretHash_unique" UNIQUE("secret_hash")
);
--> statement-breakpoint
CREATE TABLE "users" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"email" text NOT NULL,
	"name" text NOT NULL,
	"password_hash" text,
	"session_epoch" integer DEFAULT 0 NOT NULL,
	"role" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "users_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "reviews" (
	"id" text PRIMARY KEY NOT NULL,
	"dataset_id" text NOT NULL,
	"experiment_id" uuid,
	"label" json NOT NULL,
	"observation" text NOT NULL,
	"settled_as" boolean,
	"settled_by" text,
	"settled_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "rules" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"rule" json NOT NULL,
	"edited_by" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "dataset_names" (
	"name" text NOT NULL,
	"dataset_id" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "dataset_names_name_dataset_id_pk" PRIMARY KEY("name","dataset_id")
);
--> statement-breakpoint
CREATE TABLE "datasets" (
	"id" text PRIMARY KEY NOT NULL,
	"manifest" json NOT NULL,
	"statistics" json NOT NULL,
	"origin" text NOT NULL,
	"protocol" text NOT NULL,
	"tasks" json NOT NULL,
	"warnings" json NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "endpoint_places" (
	"endpoint_id" uuid NOT NULL,
	"place" integer NOT NULL,
	"holder" uuid NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	CONSTRAINT "endpoint_places_endpoint_id_place_pk" PRIMARY KEY("endpoint_id","place")
);
--> statement-breakpoint
CREATE TABLE "endpoints" (
	"id" uuid PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"url" text NOT NULL,
	"sealed_key" text,
	"limits" json NOT NULL,
	"prices" json,
	"model_id" text NOT NULL,
	"test_id" uuid,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "endpoints_name_unique" UNIQUE("name")
);
--> statement-breakpoint
CREATE TABLE "replies" (
	"stage_key" text NOT NULL,
	"request" text NOT NULL,
	"sample" integer NOT NULL,
	"completion" json NOT NULL,
	CONSTRAINT "replies_stage_key_request_sample_pk" PRIMARY KEY("stage_key","request","sample")
);
--> statement-breakpoint
CREATE TABLE "usage" (
	"stage_key" text NOT NULL,
	"model_id" text NOT NULL,
	"calls" integer DEFAULT 0 NOT NULL,
	"unpriced_calls" integer DEFAULT 0 NOT NULL,
	"reused" integer DEFAULT 0 NOT NULL,
	"failures" integer DEFAULT 0 NOT NULL,
	"prompt_tokens" double precision DEFAULT 0 NOT NULL,
	"completion_tokens" double precision DEFAULT 0 NOT NULL,
	"seconds" double precision DEFAULT 0 NOT NULL,
	"dollars" double precision DEFAULT 0 NOT NULL,
	"last_failure" text,
	"served_as" text,
	"listed_as" text,
	CONSTRAINT "usage_stage_key_model_id_pk" PRIMARY KEY("stage_key","model_id")
);
--> statement-breakpoint
CREATE TABLE "curve_points" (
	"owner" text NOT NULL,
	"scope" text DEFAULT '' NOT NULL,
	"chart" text NOT NULL,
	"series" text NOT NULL,
	"axis" text NOT NULL,
	"unit" text NOT NULL,
	"x" double precision NOT NULL,
	"y" double precision NOT NULL,
	"low" double precision,
	"high" double precision,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "curve_points_owner_scope_chart_series_x_unique" UNIQUE("owner","scope","chart","series","x")
);
--> statement-breakpoint
CREATE TABLE "experiments" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"recipe" text NOT NULL,
	"settings" json NOT NULL,
	"inputs" json NOT NULL,
	"status" text DEFAULT 'queued' NOT NULL,
	"stage_count" integer NOT NULL,
	"agent" text,
	"metrics" json DEFAULT '{}'::json NOT NULL,
	"error" text,
	"software" json DEFAULT '[]'::json NOT NULL,
	"run_tags" text[] DEFAULT '{}' NOT NULL,
	"note" text DEFAULT '' NOT NULL,
	"archived" boolean DEFAULT false NOT NULL,
	"submitted_by" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"started_at" timestamp with time zone,
	"finished_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "logs" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"experiment_id" uuid NOT NULL,
	"level" text NOT NULL,
	"message" text NOT NULL,
	"once_key" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "logs_experimentId_onceKey_unique" UNIQUE("experiment_id","once_key")
);
--> statement-breakpoint
CREATE TABLE "reports" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"experiment_id" uuid NOT NULL,
	"scope" text DEFAULT '' NOT NULL,
	"title" text NOT NULL,
	"content" json NOT NULL,
	CONSTRAINT "reports_experimentId_scope_title_unique" UNIQUE("experiment_id","scope","title")
);
--> statement-breakpoint
CREATE TABLE "lab" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"version" text,
	"key_fingerprint" text,
	"blobs" text,
	"redis" text
);
--> statement-breakpoint
CREATE TABLE "agent_origins" (
	"agent_id" uuid PRIMARY KEY NOT NULL,
	"run" json NOT NULL
);
--> statement-breakpoint
CREATE TABLE "agents" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"version" integer NOT NULL,
	"planner_id" text NOT NULL,
	"grounder_id" text,
	"guidance" json,
	"avoid_repeats" boolean NOT NULL,
	"experiment_id" uuid,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "agents_name_version_unique" UNIQUE("name","version"),
	CONSTRAINT "agents_experimentId_name_unique" UNIQUE("experiment_id","name")
);
--> statement-breakpoint
CREATE TABLE "models" (
	"id" text PRIMARY KEY NOT NULL,
	"role" text NOT NULL,
	"backend" text NOT NULL,
	"name" text,
	"needs" json DEFAULT '{"image":false,"elements":true}'::json NOT NULL,
	"source" json,
	"weights" text,
	"parameter_count" integer,
	"device" text,
	"parent_id" text,
	"dataset_id" text,
	"exposure" json NOT NULL,
	"stage_key" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "entries" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"suite" json NOT NULL,
	"protocol" text NOT NULL,
	"declared" json NOT NULL,
	"owner" text NOT NULL,
	"submitted_by" text NOT NULL,
	"experiment_id" uuid,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"completed_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "outside_episodes" (
	"id" text PRIMARY KEY NOT NULL,
	"stage_key" text NOT NULL,
	"entry_id" uuid,
	"owner" text NOT NULL,
	"task" text NOT NULL,
	"seed" integer NOT NULL,
	"protocol" text NOT NULL,
	"max_steps" integer NOT NULL,
	"worker" text,
	"progress" json,
	"expires_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "requests" (
	"id" uuid PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"lane" text NOT NULL,
	"input" json NOT NULL,
	"addressee" text,
	"taken_by" text,
	"reply" json,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "figures" (
	"id" text PRIMARY KEY NOT NULL,
	"board_key" text NOT NULL,
	"name" text NOT NULL,
	"value" double precision NOT NULL,
	"source" text NOT NULL,
	"url" text,
	"note" text,
	"trained_on_these" boolean,
	"removed_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "results" (
	"id" text PRIMARY KEY NOT NULL,
	"board_key" text NOT NULL,
	"board" json NOT NULL,
	"entrant" text NOT NULL,
	"agent_id" uuid,
	"experiment_id" uuid NOT NULL,
	"headline" text NOT NULL,
	"metrics" json NOT NULL,
	"breakdowns" json NOT NULL,
	"counts" json,
	"warnings" json NOT NULL,
	"score" text NOT NULL,
	"predictions" text,
	"unranked_because" text,
	"saw" json,
	"trained_on_these" boolean,
	"cost" double precision,
	"seconds_per_step" double precision,
	"declared" json NOT NULL,
	"gap_to" text,
	"gap" json,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shares" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"secret" text NOT NULL,
	"board_key" text NOT NULL,
	"board" json NOT NULL,
	"created_by" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "shares_secret_unique" UNIQUE("secret")
);
--> statement-breakpoint
CREATE TABLE "blocked_origins" (
	"site_id" uuid NOT NULL,
	"origin" text NOT NULL,
	"requests" integer NOT NULL,
	"last_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "blocked_origins_site_id_origin_pk" PRIMARY KEY("site_id","origin")
);
--> statement-breakpoint
CREATE TABLE "sites" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"origins" json NOT NULL,
	"disposable" boolean DEFAULT false NOT NULL,
	"sign_in_url" text,
	"sealed_sign_in" text,
	"signed_in_at" timestamp with time zone,
	"sign_in_expired_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "sites_name_unique" UNIQUE("name")
);
--> statement-breakpoint
CREATE TABLE "episodes" (
	"id" text PRIMARY KEY NOT NULL,
	"stage_key" text NOT NULL,
	"task" text NOT NULL,
	"seed" integer NOT NULL,
	"instruction" text NOT NULL,
	"step_count" integer NOT NULL,
	"ending" text NOT NULL,
	"reward" double precision NOT NULL,
	"trace" json DEFAULT '{"moves":[]}'::json NOT NULL,
	"tally" json,
	"blob" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "experiment_stages" (
	"experiment_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"stage_key" text NOT NULL,
	"scope" text DEFAULT '' NOT NULL,
	"title" text NOT NULL,
	"reused" boolean NOT NULL,
	CONSTRAINT "experiment_stages_experiment_id_stage_key_title_pk" PRIMARY KEY("experiment_id","stage_key","title")
);
--> statement-breakpoint
CREATE TABLE "jobs" (
	"id" text PRIMARY KEY NOT NULL,
	"stage_key" text NOT NULL,
	"position" integer NOT NULL,
	"input" json NOT NULL,
	"output" json,
	"status" text DEFAULT 'queued' NOT NULL,
	"progress" real DEFAULT 0 NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"gpus" integer DEFAULT 0 NOT NULL,
	"worker" text,
	"held_at" timestamp with time zone,
	"error" text,
	"started_at" timestamp with time zone,
	"finished_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "stages" (
	"key" text PRIMARY KEY NOT NULL,
	"operation" text NOT NULL,
	"input" json NOT NULL,
	"output" json,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"finished_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "workers" (
	"id" text PRIMARY KEY NOT NULL,
	"host" text NOT NULL,
	"runners" integer NOT NULL,
	"gpus" json DEFAULT '[]'::json NOT NULL,
	"state" text DEFAULT 'idle' NOT NULL,
	"seen_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "suite_tasks" (
	"id" text PRIMARY KEY NOT NULL,
	"definition" json NOT NULL
);
--> statement-breakpoint
CREATE TABLE "suite_versions" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"definition" json NOT NULL,
	"check_id" uuid,
	"added_by" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "task_steps" (
	"task_id" uuid NOT NULL,
	"index" integer NOT NULL,
	"step" json NOT NULL,
	CONSTRAINT "task_steps_task_id_index_pk" PRIMARY KEY("task_id","index")
);
--> statement-breakpoint
CREATE TABLE "tasks" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"agent_id" uuid NOT NULL,
	"site_id" uuid NOT NULL,
	"url" text NOT NULL,
	"instruction" text NOT NULL,
	"max_steps" integer NOT NULL,
	"check" json,
	"sealed_order" text,
	"status" text DEFAULT 'queued' NOT NULL,
	"worker" text,
	"success" boolean,
	"ending" text,
	"error" text,
	"final_url" text,
	"final_screen" json,
	"blocked_origins" json DEFAULT '[]'::json NOT NULL,
	"submitted_by" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"started_at" timestamp with time zone,
	"finished_at" timestamp with time zone
);
--> statement-breakpoint
ALTER TABLE "identities" ADD CONSTRAINT "identities_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_created_by_users_id_fk" FOREIGN KEY ("created_by") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_made_with_tokens_id_fk" FOREIGN KEY ("made_with") REFERENCES "public"."tokens"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "password_resets" ADD CONSTRAINT "password_resets_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "password_resets" ADD CONSTRAINT "password_resets_created_by_users_id_fk" FOREIGN KEY ("created_by") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "password_resets" ADD CONSTRAINT "password_resets_made_with_tokens_id_fk" FOREIGN KEY ("made_with") REFERENCES "public"."tokens"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_made_with_tokens_id_fk" FOREIGN KEY ("made_with") REFERENCES "public"."tokens"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reviews" ADD CONSTRAINT "reviews_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reviews" ADD CONSTRAINT "reviews_experiment_id_experiments_id_fk" FOREIGN KEY ("experiment_id") REFERENCES "public"."experiments"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "dataset_names" ADD CONSTRAINT "dataset_names_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "endpoint_places" ADD CONSTRAINT "endpoint_places_endpoint_id_endpoints_id_fk" FOREIGN KEY ("endpoint_id") REFERENCES "public"."endpoints"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "endpoints" ADD CONSTRAINT "endpoints_model_id_models_id_fk" FOREIGN KEY ("model_id") REFERENCES "public"."models"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "endpoints" ADD CONSTRAINT "endpoints_test_id_experiments_id_fk" FOREIGN KEY ("test_id") REFERENCES "public"."experiments"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "replies" ADD CONSTRAINT "replies_stage_key_stages_key_fk" FOREIGN KEY ("stage_key") REFERENCES "public"."stages"("key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "usage" ADD CONSTRAINT "usage_stage_key_stages_key_fk" FOREIGN KEY ("stage_key") REFERENCES "public"."stages"("key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "usage" ADD CONSTRAINT "usage_model_id_models_id_fk" FOREIGN KEY ("model_id") REFERENCES "public"."models"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "logs" ADD CONSTRAINT "logs_experiment_id_experiments_id_fk" FOREIGN KEY ("experiment_id") REFERENCES "public"."experiments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reports" ADD CONSTRAINT "reports_experiment_id_experiments_id_fk" FOREIGN KEY ("experiment_id") REFERENCES "public"."experiments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agent_origins" ADD CONSTRAINT "agent_origins_agent_id_agents_id_fk" FOREIGN KEY ("agent_id") REFERENCES "public"."agents"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agents" ADD CONSTRAINT "agents_planner_id_models_id_fk" FOREIGN KEY ("planner_id") REFERENCES "public"."models"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agents" ADD CONSTRAINT "agents_grounder_id_models_id_fk" FOREIGN KEY ("grounder_id") REFERENCES "public"."models"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agents" ADD CONSTRAINT "agents_experiment_id_experiments_id_fk" FOREIGN KEY ("experiment_id") REFERENCES "public"."experiments"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "models" ADD CONSTRAINT "models_parent_id_models_id_fk" FOREIGN KEY ("parent_id") REFERENCES "public"."models"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "models" ADD CONSTRAINT "models_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "models" ADD CONSTRAINT "models_stage_key_stages_key_fk" FOREIGN KEY ("stage_key") REFERENCES "public"."stages"("key") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "entries" ADD CONSTRAINT "entries_experiment_id_experiments_id_fk" FOREIGN KEY ("experiment_id") REFERENCES "public"."experiments"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "outside_episodes" ADD CONSTRAINT "outside_episodes_entry_id_entries_id_fk" FOREIGN KEY ("entry_id") REFERENCES "public"."entries"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "results" ADD CONSTRAINT "results_agent_id_agents_id_fk" FOREIGN KEY ("agent_id") REFERENCES "public"."agents"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "results" ADD CONSTRAINT "results_experiment_id_experiments_id_fk" FOREIGN KEY ("experiment_id") REFERENCES "public"."experiments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "blocked_origins" ADD CONSTRAINT "blocked_origins_site_id_sites_id_fk" FOREIGN KEY ("site_id") REFERENCES "public"."sites"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "episodes" ADD CONSTRAINT "episodes_stage_key_stages_key_fk" FOREIGN KEY ("stage_key") REFERENCES "public"."stages"("key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "experiment_stages" ADD CONSTRAINT "experiment_stages_experiment_id_experiments_id_fk" FOREIGN KEY ("experiment_id") REFERENCES "public"."experiments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "experiment_stages" ADD CONSTRAINT "experiment_stages_stage_key_stages_key_fk" FOREIGN KEY ("stage_key") REFERENCES "public"."stages"("key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "jobs" ADD CONSTRAINT "jobs_stage_key_stages_key_fk" FOREIGN KEY ("stage_key") REFERENCES "public"."stages"("key") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "suite_versions" ADD CONSTRAINT "suite_versions_check_id_experiments_id_fk" FOREIGN KEY ("check_id") REFERENCES "public"."experiments"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "task_steps" ADD CONSTRAINT "task_steps_task_id_tasks_id_fk" FOREIGN KEY ("task_id") REFERENCES "public"."tasks"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tasks" ADD CONSTRAINT "tasks_agent_id_agents_id_fk" FOREIGN KEY ("agent_id") REFERENCES "public"."agents"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "reviews_dataset_id_index" ON "reviews" USING btree ("dataset_id");--> statement-breakpoint
CREATE INDEX "reviews_created_at_id_index" ON "reviews" USING btree ("created_at","id");--> statement-breakpoint
CREATE INDEX "experiments_created_at_id_index" ON "experiments" USING btree ("created_at","id");--> statement-breakpoint
CREATE INDEX "experiments_status_index" ON "experiments" USING btree ("status");--> statement-breakpoint
CREATE INDEX "outside_episodes_entry_id_index" ON "outside_episodes" USING btree ("entry_id");--> statement-breakpoint
CREATE INDEX "outside_episodes_expires_at_index" ON "outside_episodes" USING btree ("expires_at");--> statement-breakpoint
CREATE INDEX "figures_board_key_index" ON "figures" USING btree ("board_key");--> statement-breakpoint
CREATE INDEX "results_board_key_index" ON "results" USING btree ("board_key");--> statement-breakpoint
CREATE INDEX "results_experiment_id_index" ON "results" USING btree ("experiment_id");--> statement-breakpoint
CREATE INDEX "results_agent_id_index" ON "results" USING btree ("agent_id");--> statement-breakpoint
CREATE INDEX "episodes_stage_key_task_seed_index" ON "episodes" USING btree ("stage_key","task","seed");--> statement-breakpoint
CREATE INDEX "solved_episodes" ON "episodes" USING btree ("task","seed","step_count","created_at") WHERE "episodes"."reward" >= 1;--> statement-breakpoint
CREATE INDEX "experiment_stages_stage_key_index" ON "experiment_stages" USING btree ("stage_key");--> statement-breakpoint
CREATE INDEX "jobs_stage_key_index" ON "jobs" USING btree ("stage_key");--> statement-breakpoint
CREATE INDEX "jobs_status_index" ON "jobs" USING btree ("status");--> statement-breakpoint
CREATE INDEX "suite_versions_name_created_at_index" ON "suite_versions" USING btree ("name","created_at");--> statement-breakpoint
CREATE INDEX "tasks_created_at_id_index" ON "tasks" USING btree ("created_at","id");--> statement-breakpoint
CREATE INDEX "tasks_status_index" ON "tasks" USING btree ("status");