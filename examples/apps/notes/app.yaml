title: Notes
seed: cp notes.json "$DATA"
start: node serve.cjs
restore: cp "$SNAPSHOT/notes.json" "$DATA"
state: cat "$DATA/notes.json"
