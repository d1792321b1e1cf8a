# The agent of guidnav.yaml in the browser: plain and guided, with one attempt and with three.
name: guidnav-live
recipe: evaluate
agent: guidnav
suite: miniwob
screenshots: false
sweep:
  values:
    attempts: [1, 3]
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
