# MagicGUI-RMS on MiniWoB++ steps: verdicts flow back to the agent and to the critic.
#
# This is the paper's situation: few demonstrations, ten steps a task, and much self-play.
# With plenty of demonstrations there is little left to gain: see docs/critics.md.
name: reflux
recipe: reflux
demonstrations: 10
rounds: 2
rules:
  - { kind: before, first: textbox, target: submit }
  - { kind: before, first: textbox, target: login }
  - { kind: before, first: textbox, target: search button }
reference:
  suite: miniwob
  rounds: 4
  stepsPerTask: 90
  trainingSteps: 250
  heldOutSteps: 50
  # Tasks that need only clicks, typing and lists, and no colours or shapes.
  tasks: [
      choose-list, click-button, click-button-sequence, click-checkboxes, click-checkboxes-large,
      click-checkboxes-transfer, click-collapsible, click-collapsible-2, click-dialog,
      click-dialog-2, click-link, click-option, click-tab, click-tab-2, click-tab-2-easy,
      click-tab-2-hard, click-test-2, click-widget, email-inbox, email-inbox-delete,
      email-inbox-forward, email-inbox-important, email-inbox-noscroll, email-inbox-reply,
      email-inbox-star-reply, enter-password, enter-text, enter-text-dynamic, focus-text-2,
      form-sequence-2, login-user, login-user-popup, multi-orderings, navigate-tree, search-engine,
      social-media, unicode-test, use-autocomplete,
    ]
