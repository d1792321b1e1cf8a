title: TiddlyWiki
install: { npm: [tiddlywiki@5.4.1] }
seed: node seed.cjs
start: node serve.cjs
restore: { post: /lab/restore }
state: { get: /lab/state }
# The page sends its changes one tiddler at a time, after it has shown them.
saved: "!window.$tw?.syncer?.isDirty()"
