# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { region: [Frankfurt, Oregon, Singapore, Sydney] }
  enters: { name: slug, size: small }
  wordings: |
    Create a server named {name} in {region} with {size} cores
    Spin up {name}: {size} CPUs, {region}.
    Launch a "{region}" machine called "{name}", cores {size}.
    we need a {size} core box in {region}, hostname {name}
    Could you provision {name} for me? Put it in {region} and give it {size} processors.
    {region} should get another instance, {name}, with {size} cores
- operation: stop
  finds: { server: slug }
  wordings: |
    Stop the server {server}
    {server} is idle. Power it down.
    Shut off "{server}".
    halt {server}
    We don't need {server} running over the weekend.
    Please switch the machine {server} off, but don't destroy it
- operation: start
  finds: { server: slug }
  wordings: |
    Start the server {server}
    We need {server} again. Power it up.
    Turn on "{server}".
    boot {server}
    {server} should be running.
    Please wake the machine {server}
- operation: delete
  finds: { server: slug }
  wordings: |
    Delete the server {server}
    {server} is no longer used. Tear it down for good.
    Destroy "{server}".
    decommission and erase {server}
    We're paying for {server} for nothing, so remove it.
    Please dispose of the machine {server} and its disk
- operation: set
  finds: { server: slug }
  enters: { memory: small }
  wordings: |
    Resize the server {server} to {memory} GB
    {server} needs {memory} gigabytes of RAM.
    Set the memory of "{server}" to {memory}.
    bump {server} up to {memory} GB
    {memory} GB would be enough for {server}. Scale it down.
    Could you change how much memory {server} has? Make it {memory}.
- operation: create
  enters: { label: phrase }
  wordings: |
    Generate an API key labelled {label}
    I need a new token for {label}.
    Create the key "{label}".
    issue a {label} api key
    Could you mint an access key and name it {label}?
    New credentials, please, under the name {label}
- operation: stop
  finds: { key: phrase }
  wordings: |
    Revoke the API key {key}
    The token {key} has leaked. Invalidate it.
    Disable the key "{key}".
    the {key} key must stop working
    Could you deactivate the access key {key}?
    Cut off whoever uses the {key} token
- operation: start
  wordings: |
    Turn on two-factor authentication
    I want a second factor for signing in.
    Enable 2FA.
    switch two-step login on
    Please activate two-factor for my account.
    Logging in should also ask for a code
- operation: stop
  wordings: |
    Turn off email notifications
    I get too many mails from this. Silence them.
    Disable notifications by email.
    stop emailing me alerts
    Please mute the email updates.
    I don't want to be notified by mail any more
- operation: set
  finds: { zone: place }
  wordings: |
    Set my time zone to {zone}
    I've moved to {zone}, so the clocks are off.
    Change the timezone to "{zone}".
    use {zone} time
    Times should be displayed as in {zone}
    Could you switch my profile to the {zone} time zone?
- operation: show
  finds: { server: slug }
  wordings: |
    Open the logs of the server {server}
    I want to see what {server} has been logging.
    Show me "{server}"'s log.
    bring up the logs for {server}
    Go to the log page of {server}, please
    Let me look at the output of the machine {server}
- operation: ask
  finds: { server: slug }
  wordings: |
    What is the IP address of the server {server}?
    Look up {server}'s IP
    I want to connect to "{server}". Which address does it have?
    ip of {server}?
    Tell me where on the network {server} is.
    Find the address assigned to the machine {server}
