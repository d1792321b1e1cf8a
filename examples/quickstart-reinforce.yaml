# The quickstart's agent practises four tasks beside those that it learned, by GRPO.
name: quickstart-reinforce
recipe: reinforce
agent: quickstart
suite: miniwob
tasks: [click-checkboxes-large, click-shape, click-tab-2-hard, email-inbox-important]
