tasks:
  - name: delete-note
    values:
      note: { query: notes, absent: [{ title: Recipes }] }
    instruction: ["Delete the note {note.title}", "I no longer need my {note.title} note"]
    testInstruction: "Please get rid of {note.title}"
    check: { state: "$not($exists(notes[id = $note.id]))" }
    mayChange: ["notes[id = $note.id]"]
    solution:
      - click: { role: button, name: Delete, row: "{note.title}", orGiveUp: true }
