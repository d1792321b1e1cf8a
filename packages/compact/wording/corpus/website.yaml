# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { section: group }
  enters: { title: heading, intro: sentence }
  wordings: |
    Create a page titled {title} under {section} with the introduction {intro}
    {section} needs a new article, {title}. It should open with {intro}
    Add the page "{title}" to "{section}", intro "{intro}".
    write a {section} piece called {title} whose lead is {intro}
    With {intro} as its summary, draft {title} in the {section} area
    I'd like {title} to appear below {section}. Teaser: {intro}
- operation: start
  finds: { page: heading }
  wordings: |
    Publish the page {page}
    {page} has been approved and can go live.
    Make "{page}" visible to visitors.
    launch {page}
    The draft of {page} is final. Put it on the site.
    Readers should be able to see {page} now
- operation: stop
  finds: { page: heading }
  wordings: |
    Unpublish the page {page}
    {page} has errors. Hide it until they're fixed.
    Take "{page}" off the public site, but keep it.
    retract {page}
    {page} should revert to being a draft.
    Readers shouldn't be able to see {page} for now
- operation: delete
  finds: { page: heading }
  wordings: |
    Delete the page {page}
    {page} is obsolete. Remove it completely.
    Get rid of "{page}".
    bin the article {page}
    We have no use for {page}, not even as a draft.
    Can {page} be erased, please?
- operation: copy
  finds: { page: heading }
  enters: { title: heading }
  wordings: |
    Copy the page {page} as {title}
    Start {title} from the contents of {page}.
    Duplicate "{page}", with the title "{title}".
    I need a second version of {page} called {title}
    {page} can serve as the model for a new page, {title}
    Reproduce {page} under the name {title}, leaving the original alone
- operation: rename
  finds: { page: heading }
  enters: { title: heading }
  wordings: |
    Change the title of the page {page} to {title}
    {page} is getting a new name: {title}
    Rename "{page}" to "{title}".
    the headline of {page} should be {title}
    Marketing prefers {title} over {page} as that page's title.
    Have {page} go by {title} from now on
- operation: set
  finds: { page: heading }
  enters: { slug: slug }
  wordings: |
    Set the slug of the page {page} to {slug}
    {page} should be found at the address {slug}.
    Change the URL of "{page}" to "{slug}".
    use {slug} as the path for {page}
    The link to {page} is ugly. Make its last part {slug}.
    {slug} is to be the web address of {page}
- operation: set/rewrite
  finds: { page: heading }
  enters: { intro: sentence }
  wordings: |
    Change the introduction of the page {page} to {intro}
    {page} should begin with different words: {intro}
    Replace the intro of "{page}" by "{intro}".
    new lead text for {page}: {intro}
    Rewrite the opening of {page}, so it reads {intro}
    Put {intro} in place of the summary on {page}
- operation: create
  enters: { from: path, to: url }
  wordings: |
    Add a redirect from {from} to {to}
    Visitors of {from} should end up at {to}.
    Redirect "{from}" to "{to}".
    {to} is where {from} has to lead
    The old link {from} is dead. Forward it to {to}.
    Send traffic to {to} whenever someone opens {from}
- operation: link/tag
  finds: { picture: heading }
  enters: { tag: word }
  wordings: |
    Tag the image {picture} with {tag}
    The photo {picture} shows {tag}, so add that keyword.
    Give "{picture}" the tag "{tag}".
    file the picture {picture} under {tag} too
    I'd like to find {picture} when I search the images for {tag}
    Attach the label {tag} to the photograph {picture}
- operation: ask
  finds: { page: heading }
  wordings: |
    Who last edited the page {page}?
    Find the latest editor of {page}
    Someone changed "{page}". Who was it?
    who touched {page} most recently
    Tell me whose revision of {page} is the newest.
    I want to know the last person to work on {page}
- operation: set
  enters: { name: company, tagline: phrase }
  wordings: |
    Change the site's name to {name} and its tagline to {tagline}
    We're rebranding as {name}, with the motto {tagline}.
    Set the site title "{name}" and the slogan "{tagline}".
    tagline {tagline}, site name {name}
    The header should show {name}, and below it {tagline}
    Put {tagline} as the strapline, and call the site {name}
