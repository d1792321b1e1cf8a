# The wordings are model-written. An absent record's name is close to real ones, as a slip would be.
maxSteps: 30
tasks:
  - name: create-page
    start: /admin/
    values:
      section:
        query: pages[title in ['Visit', 'About', 'Learning', 'Support']]
        absent: [{ title: Shop }, { title: Careers }, { title: Venue hire }]
      title:
        [
          Cloakroom,
          Photography,
          Lost property,
          Late openings,
          Gift vouchers,
          Quiet hours,
          Guided tours,
          Bringing a dog,
        ]
      text: &sentences
        - Ask at the front desk
        - Free for members
        - Closed on Mondays
        - Please book 2 weeks ahead
        - Suitable for all ages
        - Call us for the details
    instruction:
      - "Publish a standard page called {title} under {section.title}, with the body: {text}"
      - Add a page named {title} to the {section.title} section and make it live. It should say {text}
      - 'Create and publish a standard page "{title}" as a child of "{section.title}". Body: "{text}".'
      - "{section.title} needs a new subpage, {title}, whose text is {text}. Put it online"
    testInstruction:
      - "Visitors should find an ordinary page titled {title} beneath {section.title} right away, reading: {text}"
      - Write {text} on a new standard page, call it {title}, and publish it inside {section.title}
    check:
      state:
        - &one $count(pages[title = $title]) = 1
        - pages[title = $title].(type = 'standardpage' and parent = $section.id and live and $not(draft))
        - >
          $lowercase($trim($replace(pages[title = $title].body, /<[^>]*>/, ' ')))
            in [$lowercase($text), $lowercase($text) & '.']
    mayChange:
      - pages[title = $title]
      # A page may also be published by submitting and approving it.
      - &approval submissions[status = 'approved']
    solution:
      - &pages { click: { role: button, name: Pages } }
      - &sections { click: { role: link, name: View child pages of 'Harbour Museum' } }
      - click: { role: link, name: "{section.title}", orGiveUp: true }
      - &addChild { click: { role: link, name: Add child page } }
      - click: { role: link, name: Standard page }
      - &title { type: { role: textbox, name: Title, text: "{title}" } }
      - &body { type: { role: textbox, name: Body, text: "{text}" } }
      - &moreActions { click: { role: button, name: More actions } }
      - &publish { click: { role: button, name: Publish } }

  - name: create-event
    start: /admin/
    values:
      title:
        [Rope making, Model boat race, Harbour walk, Fossil hunt, Flag signals, Meet the divers]
      date: { pattern: 2027-03-1# }
      room:
        query: $distinct(pages[type = 'event'].room)
        absent: [Map room, Roof terrace, Sail loft]
      places: { from: 8, to: 80 }
    instruction:
      - Under Events, publish an event called {title} on {date} in the {room}, with {places} places
      - We are holding {title} in the {room} on {date}, for {places} people. Add it to Events and make it live
      - 'Create the event "{title}" in the Events section: date {date}, room {room}, {places} places. Publish it.'
      - "New listing for Events, to go online now: {title}, {places} places, {room}, {date}"
    testInstruction:
      - The {room} is booked on {date} for {title}, which has room for {places}. Get that event published with the others
      - Please announce {title} as a live event page below Events. It takes {places} visitors, on {date}, in the {room}
    check:
      state:
        - *one
        - pages[title = $title].(date = $date and room = $room and places = $places and live and $not(draft))
        - pages[title = $title].parent = $before.pages[title = 'Events'].id
    mayChange: ["pages[title = $title]", *approval]
    solution:
      - *pages
      - *sections
      - click: { role: link, name: Events }
      - *addChild
      - click: { role: link, name: Event }
      - select: { role: combobox, name: Room, text: "{room}", orGiveUp: true }
      - *title
      - type: { role: textbox, name: Date, text: "{date}" }
      - type: { role: spinbutton, name: Places, text: "{places}" }
      - *moreActions
      - *publish

  - name: retitle-article
    start: /admin/
    values:
      page: &liveArticle
        query: pages[type = 'article' and live]
        absent:
          &unknownArticles [
            { title: Cannon restored },
            { title: Anchor stolen },
            { title: Chronometer goes on loan },
            { title: Lantern wins an award },
          ]
      title:
        [
          A treasure returns,
          Saved from the sea,
          Our latest arrival,
          Behind the scenes,
          A year of careful work,
          Worth the wait,
        ]
    instruction:
      - Change the title of the article {page.title} to {title}, and publish it
      - "{page.title} needs a better headline. Make it {title} on the live site"
      - 'Rename the page "{page.title}" to "{title}" and publish the change.'
      - Find {page.title}, call it {title} instead, and put that live
    testInstruction:
      - Readers should see {title} as the heading of the story now called {page.title}
      - Retitle our news piece {page.title} as {title}, then republish
    check:
      state:
        - pages[id = $page.id].title = $title
        - &published pages[id = $page.id].(live and $not(draft))
    mayChange:
      - { records: "pages[id = $page.id]", fields: [title, slug, draft, published] }
      - &redirected redirects[automatic and page = $page.id]
      - *approval
    solution:
      - &search { type: { name: Search all pages…, text: "{page.title}" } }
      - key: Enter
      - &edit { click: { role: link, name: "{page.title}", orGiveUp: true } }
      - *title
      - *moreActions
      - *publish

  - name: rewrite-body
    start: /admin/
    values:
      page: &infoPage
        query: pages[type = 'standardpage' and body != '']
        absent:
          [
            { title: Opening night },
            { title: School dinners },
            { title: Car parking },
            { title: Our founders },
          ]
      text: *sentences
    instruction:
      - "Replace the body of the {page.title} page and publish it. New text: {text}"
      - The live page {page.title} still has a placeholder. All it should say is {text}
      - 'Set the body of "{page.title}" to "{text}", then publish.'
      - On {page.title}, swap the text for {text} and make the change live
    testInstruction:
      - "Visitors to {page.title} should read this and nothing else under the heading: {text}"
      - Overwrite what the page {page.title} says with {text}, and get it online
    check:
      state:
        - >
          $lowercase($trim($replace(pages[id = $page.id].body, /<[^>]*>/, ' ')))
            in [$lowercase($text), $lowercase($text) & '.']
        - *published
    mayChange: [{ records: "pages[id = $page.id]", fields: [body, draft, published] }, *approval]
    solution: [*search, key: Enter, *edit, *body, *moreActions, *publish]

  - name: link-text
    heldOut: true
    start: /admin/
    values:
      page: *infoPage
      url: { pattern: "https://tickets.example/????" }
    instruction:
      - On the page {page.title}, turn the whole body text into a link to {url} and publish
      - Make the sentence on {page.title} link to {url} without changing its words, and put it live
      - 'Link all the text in the body of "{page.title}" to "{url}", then publish the page.'
      - Clicking the sentence on the live {page.title} page should lead to {url} from now on
    testInstruction:
      - Add a hyperlink to {url} over the existing wording of {page.title}, and republish
      - Keep the text of {page.title} as it is, but have it point at {url} on the public site
    check:
      state:
        - $replace(pages[id = $page.id].body, /<[^>]*>/, '') = $replace($page.body, /<[^>]*>/, '')
        - $contains(pages[id = $page.id].body, '<a href="' & $url & '">Details to follow')
        - *published
    mayChange: [{ records: "pages[id = $page.id]", fields: [body, draft, published] }, *approval]
    solution:
      - *search
      - key: Enter
      - *edit
      - click: { role: textbox, name: Body }
      - key: Control+a
      - click: { role: button, contains: Link Ctrl }
      - click: { role: link, name: External link }
      - type: { role: textbox, name: URL, text: "{url}" }
      - click: { role: button, name: Insert link }
      - *moreActions
      - *publish

  - name: describe-for-search
    start: /admin/
    values: { page: *infoPage, text: *sentences }
    instruction:
      - "Publish this meta description for the page {page.title}: {text}"
      - Search engines should describe {page.title} with the words {text}. Set that and make it live
      - 'On the Promote tab of "{page.title}", enter the meta description "{text}" and publish.'
      - "{page.title} has no meta description. Use {text}, and publish the page"
    testInstruction:
      - For SEO, give the live {page.title} page a description that reads {text}
      - Fill in {text} as the search description of {page.title}, then put it online
    check:
      state:
        - $lowercase(pages[id = $page.id].description) in [$lowercase($text), $lowercase($text) & '.']
        - *published
    mayChange:
      [{ records: "pages[id = $page.id]", fields: [description, draft, published] }, *approval]
    solution:
      - *search
      - key: Enter
      - *edit
      - click: { role: tab, name: Promote }
      - type: { role: textbox, name: Meta description, text: "{text}" }
      - *moreActions
      - *publish

  - name: draft-event-change
    start: /admin/
    values:
      page: &event
        query: pages[type = 'event']
        absent:
          [
            { title: Knots for experts },
            { title: Pirates by night },
            { title: Tides family day },
            { title: Whales for beginners },
          ]
      places: { from: 60, to: 120 }
    instruction:
      - Raise the places for {page.title} to {places}, but only save it as a draft
      - "{page.title} may grow to {places} places. Put that in a draft, and do not publish yet"
      - 'Save a draft of the event "{page.title}" with {places} places.'
      - Without changing what the public sees, prepare a version of {page.title} that has {places} places
    testInstruction:
      - We might fit {places} people into {page.title}. Enter that and save, leaving the live page as it is
      - Draft an update to {page.title} in which the number of places is {places}. I will publish it myself
    check:
      state: pages[id = $page.id].(places = $places and live and draft and published.places = $page.places)
    mayChange: [{ records: "pages[id = $page.id]", fields: [places, draft, published] }]
    solution:
      - *search
      - key: Enter
      - *edit
      - type: { role: spinbutton, name: Places, text: "{places}" }
      - click: { role: button, name: Save draft }

  - name: change-author
    start: /admin/
    values:
      page: *liveArticle
      author:
        query: authors[id != $page.author]
        absent:
          &strangers [
            { name: Aisha Moreau },
            { name: Hugo Lindt },
            { name: Nora Byrne },
            { name: Pavel Costa },
          ]
    instruction:
      - Make {author.name}, from our list of authors, the author of {page.title} and publish it
      - "{page.title} was really written by our author {author.name}. Correct the live article"
      - 'Choose the existing author "{author.name}" for the article "{page.title}", then publish.'
      - Pick {author.name} from the authors as the writer of {page.title}, and put the change live
    testInstruction:
      - The published story {page.title} credits the wrong person. It should be {author.name}, who is among our authors
      - Switch the byline on {page.title} to the author we have as {author.name}, and republish
    check:
      state: ["pages[id = $page.id].author = $author.id", *published]
    mayChange: [{ records: "pages[id = $page.id]", fields: [author, draft, published] }, *approval]
    solution:
      - *search
      - key: Enter
      - *edit
      - click: { role: button, name: Actions, row: Author }
      - click: { role: button, name: Choose another author }
      - type: { role: textbox, name: Search term, text: "{author.name}" }
      - click: { role: link, name: "{author.name}", orGiveUp: true }
      - *moreActions
      - *publish

  - name: change-image
    heldOut: true
    start: /admin/
    values:
      page: *liveArticle
      image:
        query: images[id != $page.image]
        absent:
          [{ title: Cannon close-up }, { title: Anchor side view }, { title: Lantern at night }]
    instruction:
      - Use the image {image.title} for the article {page.title}, and publish
      - "{page.title} has the wrong picture. Swap it for {image.title} from the library and make that live"
      - 'Change the image of "{page.title}" to "{image.title}" and publish the page.'
      - Illustrate the live story {page.title} with our photo {image.title} instead of its current one
    testInstruction:
      - Readers of {page.title} should see the picture titled {image.title} in place of the old one
      - Pick {image.title} as the new main image on {page.title}, then republish it
    check:
      state: ["pages[id = $page.id].image = $image.id", *published]
    mayChange: [{ records: "pages[id = $page.id]", fields: [image, draft, published] }, *approval]
    solution:
      - *search
      - key: Enter
      - *edit
      - click: { role: button, name: Actions, row: Image }
      - click: { role: button, name: Change image }
      - type: { role: textbox, name: Search term, text: "{image.title}" }
      - click: { role: link, name: "{image.title}", orGiveUp: true }
      - *moreActions
      - *publish

  - name: publish-draft
    start: /admin/
    values:
      page: { query: "pages[type = 'article' and $not(live)]", absent: *unknownArticles }
    instruction:
      - Publish the draft article {page.title}
      - "{page.title} has been signed off, so make it live"
      - 'Publish "{page.title}".'
      - Put the story {page.title} on the public site as it stands
    testInstruction:
      - Why can nobody see {page.title} yet? Please release it
      - The piece called {page.title} is ready to go online
    check: { state: *published }
    mayChange: [{ records: "pages[id = $page.id]", fields: [live, draft] }, *approval]
    solution: [*search, key: Enter, *edit, *moreActions, *publish]

  - name: unpublish-article
    start: /admin/
    values: { page: *liveArticle }
    instruction:
      - Unpublish the article {page.title}
      - Take {page.title} off the live site, but do not delete it
      - 'Unpublish the page "{page.title}".'
      - "{page.title} went out too early. Turn it back into a draft"
    testInstruction:
      - Pull the story {page.title} offline for now. We will want it again later
      - The page {page.title} should stop being live, though we are keeping it
    check:
      state: pages[id = $page.id].live = false
    mayChange: [{ records: "pages[id = $page.id]", fields: [live, draft] }]
    solution:
      - *search
      - key: Enter
      - &options { click: { name: "More options for '{page.title}'", orGiveUp: true } }
      - click: { role: link, name: Unpublish }
      - click: { role: button, name: "Yes, unpublish it" }

  - name: delete-event
    start: /admin/
    values: { page: *event }
    instruction:
      - Delete the event {page.title}
      - "{page.title} is cancelled. Remove its page for good"
      - 'Delete the page "{page.title}".'
      - Get rid of {page.title} altogether, not just from the live site
    testInstruction:
      - We will never run {page.title}, so erase it from the CMS
      - The listing for {page.title} was made by mistake and should be deleted
    check:
      state: $not($exists(pages[id = $page.id]))
    mayChange: ["pages[id = $page.id]"]
    solution:
      - *search
      - key: Enter
      - *options
      - click: { role: link, name: Delete }
      - click: { role: button, name: "Yes, delete it" }

  - name: move-page
    start: /admin/
    values:
      page: *infoPage
      section:
        query: pages[title in ['Visit', 'About', 'Learning', 'Support', 'Archive'] and id != $page.parent]
    instruction:
      - Move the page {page.title} into {section.title}
      - "{page.title} is in the wrong section. It belongs under {section.title}"
      - 'Make "{section.title}" the parent of "{page.title}".'
      - In the page tree, put {page.title} directly below {section.title}
    testInstruction:
      - We are reorganising the site, and {page.title} should become a subpage of {section.title}
      - Relocate {page.title} to the {section.title} section
    check:
      state: pages[id = $page.id].parent = $section.id
    mayChange:
      - { records: "pages[id = $page.id]", fields: [parent, position] }
      - *redirected
    solution:
      - *search
      - key: Enter
      - *options
      - click: { role: link, name: Move }
      - click: { role: button, name: Actions }
      - click: { role: button, name: Choose another page }
      - type: { role: textbox, name: Search term, text: "{section.title}" }
      - click: { role: link, name: "{section.title}" }
      - click: { role: button, name: Confirm }
      - click: { role: button, name: "Yes, move this page" }

  - name: copy-event
    heldOut: true
    start: /admin/
    values:
      page: *event
      copy:
        - { title: Autumn repeat, slug: autumn-repeat }
        - { title: Members evening, slug: members-evening }
        - { title: Extra session, slug: extra-session }
        - { title: Half term special, slug: half-term-special }
        - { title: Second sitting, slug: second-sitting }
    instruction:
      - Copy the event {page.title} to an unpublished page beside it called {copy.title}
      - Duplicate {page.title} in the same section as {copy.title}, and leave the copy as a draft
      - 'Make a draft copy of "{page.title}" titled "{copy.title}", under the same parent.'
      - I need a draft in Events named {copy.title}, with the same details as {page.title}
    testInstruction:
      - Clone {page.title} within Events and name the result {copy.title}. It must not go live yet
      - Start {copy.title} as an offline duplicate of {page.title}, next to the original
    check:
      state:
        - $count(pages[title = $copy.title]) = 1
        - >
          pages[title = $copy.title].([parent, date, room, places, live, aliasOf]
            = [$page.parent, $page.date, $page.room, $page.places, false, null])
    mayChange: ["pages[title = $copy.title]"]
    solution:
      - *search
      - key: Enter
      - *options
      - click: { role: link, name: Copy }
      - type: { role: textbox, name: New title, text: "{copy.title}" }
      - type: { role: textbox, name: New slug, text: "{copy.slug}" }
      - click: { role: button, name: Copy this page }

  - name: unpublish-many
    start: /admin/
    values:
      thing:
        query: pages[live and $contains(title, ' restored')].$substringBefore(title, ' restored')
        absent: &unknownThings [Cannon, Chronometer, Rudder]
    instruction:
      - Unpublish every article with {thing} in its title
      - Who owns the {thing} is in dispute. Take all the stories about it offline, without deleting them
      - 'Unpublish all pages whose title contains "{thing}".'
      - None of our news about the {thing} should be live. Turn it all back into drafts
    testInstruction:
      - Pull each piece on the {thing} from the public site, but keep the pages
      - Search for {thing} and make sure that no page you find stays published
    check:
      state: $not($exists(pages[$contains(title, $thing) and live]))
    mayChange: [{ records: "pages[$contains(title, $thing)]", fields: [live, draft] }]
    solution:
      - type: { name: Search all pages…, text: "{thing}" }
      - key: Enter
      - see: { role: link, contains: "{thing}", orGiveUp: true }
      - &selectAll { click: { role: checkbox, name: Select all } }
      - click: { role: link, name: Unpublish }
      - click: { role: button, name: "Yes, unpublish" }

  - name: tag-images
    heldOut: true
    start: /admin/
    values:
      thing:
        query: images[$contains(title, ' close-up')].$substringBefore(title, ' close-up')
        absent: *unknownThings
      tag: [brochure, press, insured, fragile, highlight, catalogue]
    instruction:
      - Add the tag {tag} to every image of the {thing}
      - All our photos with {thing} in the title need the tag {tag} as well
      - 'Tag each image whose title contains "{thing}" with "{tag}".'
      - In the image library, find the {thing} pictures and tag them {tag}
    testInstruction:
      - I want the shots of the {thing} to come up under the tag {tag}, all of them
      - Label the whole set of {thing} images with {tag}, keeping their other tags
    check:
      state: $not($exists(images[$contains(title, $thing) and $sort(tags.$lowercase($)) != $sort(['object', $tag])]))
    mayChange: [{ records: "images[$contains(title, $thing)]", fields: [tags] }]
    solution:
      - click: { role: link, name: Images }
      - type: { role: textbox, name: Search term, text: "{thing}" }
      - key: Enter
      - click: { role: checkbox, row: "{thing} front view", orGiveUp: true }
      - click: { role: checkbox, row: "{thing} close-up" }
      - click: { role: checkbox, row: "{thing} in storage" }
      - click: { role: link, name: Tag }
      - type: { role: textbox, name: Tags, text: "{tag}" }
      - click: { role: button, name: "Yes, add" }

  - name: file-documents
    start: /admin/
    values:
      paper:
        query: documents[$contains(title, ' 2021')].$substringBefore(title, ' 2021')
        absent: [Seating chart, Insurance policy, Fire certificate]
      collection: { query: "collections[parent != null]" }
    instruction:
      - Move all the {paper} documents into the {collection.name} collection
      - Every year's {paper} belongs in the collection {collection.name}. Please file those documents there
      - 'Add each document whose title starts with "{paper}" to the collection "{collection.name}".'
      - In Documents, put everything called {paper}, whatever the year, under {collection.name}
    testInstruction:
      - The {collection.name} collection should hold our {paper} files from all years
      - "Tidy the document library: the whole {paper} series goes to {collection.name}"
    check:
      state: $not($exists(documents[$contains(title, $paper) and collection != $collection.id]))
    mayChange: [{ records: "documents[$contains(title, $paper)]", fields: [collection] }]
    solution:
      - &documents { click: { role: link, name: Documents } }
      - type: { role: textbox, name: Search term, text: "{paper}" }
      - key: Enter
      - see: { role: link, contains: "{paper}", orGiveUp: true }
      - *selectAll
      - click: { role: link, name: Add to collection }
      - select: { role: combobox, name: Collection, text: "{collection.name}" }
      - click: { role: button, name: "Yes, add" }

  - name: delete-document
    start: /admin/
    values:
      document:
        query: documents
        absent:
          [
            { title: Budget 2019 },
            { title: Floor plan 2020 },
            { title: Price list 2018 },
            { title: Seating chart 2023 },
          ]
    instruction:
      - Delete the document {document.title}
      - "{document.title} was uploaded by mistake. Remove it from the documents"
      - 'Delete "{document.title}" from the document library.'
      - Get rid of the file titled {document.title}, and keep the other years
    testInstruction:
      - We are not allowed to keep {document.title} any longer, so erase that document
      - Among the documents there should be one named {document.title}. Bin it
    check:
      state: $not($exists(documents[id = $document.id]))
    mayChange: ["documents[id = $document.id]"]
    solution:
      - *documents
      - type: { role: textbox, name: Search term, text: "{document.title}" }
      - key: Enter
      - click: { role: checkbox, row: "{document.title}", orGiveUp: true }
      - click: { role: link, name: Delete }
      - click: { role: button, name: "Yes, delete" }

  - name: add-redirect
    start: /admin/
    values:
      page: *infoPage
      path: { pattern: /leaflet-### }
    instruction:
      - Add a permanent redirect from {path} to the page {page.title}
      - Our posters give the address {path}. Redirect it to the {page.title} page, permanently
      - 'Create a permanent redirect from "{path}" to the page "{page.title}".'
      - Anyone who opens {path} should be sent on to our page {page.title} for good
    testInstruction:
      - "{path} is a dead link. Have it forward to the page called {page.title} from now on"
      - Set up {path} as a lasting redirect that lands on the {page.title} page
    check:
      state:
        - $count(redirects[path = $path]) = 1
        - redirects[path = $path].(page = $page.id and permanent)
    mayChange: ["redirects[path = $path]"]
    solution:
      - &settings { click: { role: button, name: Settings } }
      - click: { role: link, name: Redirects }
      - click: { role: link, name: Add redirect }
      - type: { role: textbox, name: Redirect from, text: "{path}" }
      - click: { role: button, name: Choose a page }
      - type: { role: textbox, name: Search term, text: "{page.title}" }
      - click: { role: link, name: "{page.title}", orGiveUp: true }
      - click: { role: button, name: Create }

  - name: add-author
    start: /admin/
    values:
      name:
        [
          Wanda Pike,
          Tobias Reed,
          Uma Sandhu,
          Victor Lam,
          Zoe Marsh,
          Mina Osei,
          Rhys Bevan,
          Leila Darzi,
        ]
      job: [Registrar, Photographer, Historian, Librarian, Shipwright, Guide]
    instruction:
      - Add {name} as an author, with the job title {job}
      - Our new {job}, {name}, will be writing for the site. Create an author with that name and job title
      - 'Create an author snippet named "{name}" whose job title is "{job}".'
      - "New author, please: {name}, job title {job}"
    testInstruction:
      - The list of authors lacks {name}, who works here as {job}. Enter both details
      - I want to credit articles to {name}. Set them up among the authors, as a {job}
    check:
      state:
        - $count(authors[name = $name]) = 1
        - $lowercase(authors[name = $name].jobTitle) = $lowercase($job)
    mayChange: ["authors[name = $name]"]
    solution:
      - click: { role: link, name: Snippets }
      - click: { role: link, name: Authors }
      - click: { role: link, name: Add author }
      - type: { role: textbox, name: Name, text: "{name}" }
      - type: { role: textbox, name: Job title, text: "{job}" }
      - click: { role: button, name: Save }

  - name: deactivate-user
    start: /admin/
    values:
      user: &user
        query: users[$not(administrator)].{'id':id, 'name':firstName & ' ' & lastName, 'lastName':lastName}
        absent:
          - { name: Aisha Moreau, lastName: Moreau }
          - { name: Nora Byrne, lastName: Byrne }
          - { name: Pavel Costa, lastName: Costa }
    instruction:
      - Deactivate the user {user.name}
      - "{user.name} has left. Stop them from signing in, but keep the account"
      - 'Make the account of "{user.name}" inactive.'
      - Switch off the login for {user.name} without deleting the user
    testInstruction:
      - "{user.name} is on leave for a year, so their account should not be active"
      - Please suspend the user account that belongs to {user.name}
    check:
      state: users[id = $user.id].active = false
    mayChange: [{ records: "users[id = $user.id]", fields: [active] }]
    solution:
      - *settings
      - &users { click: { role: link, name: Users } }
      # The search compares the whole text with one field at a time.
      - &searchUser { type: { role: textbox, name: Search term, text: "{user.lastName}" } }
      - key: Enter
      - &editUser { click: { role: link, name: "{user.name}", orGiveUp: true } }
      - click: { role: checkbox, name: Active }
      - click: { role: button, name: Save }

  - name: make-moderator
    heldOut: true
    start: /admin/
    values: { user: *user }
    instruction:
      - Add the user {user.name} to the Moderators group, and keep them in Editors
      - "{user.name} is an editor, and should be a moderator too"
      - 'Give "{user.name}" the role "Moderators" on top of their current one.'
      - Put {user.name} in Moderators as well as Editors
    testInstruction:
      - We need another moderator. Grant that role to {user.name} without taking any away
      - Extend the groups of {user.name} to include Moderators
    check:
      state: users[id = $user.id].groups = $sort($before.groups.id)
    mayChange: [{ records: "users[id = $user.id]", fields: [groups] }]
    solution:
      - *settings
      - *users
      - *searchUser
      - key: Enter
      - *editUser
      - click: { role: tab, name: Roles }
      - click: { role: checkbox, name: Moderators }
      - click: { role: button, name: Save }

  - name: ask-author
    start: /admin/
    values:
      page: { query: "pages[type = 'article']", absent: *unknownArticles }
    instruction:
      - Who is the author of the article {page.title}?
      - Tell me who wrote {page.title}
      - 'Which author is set on the page "{page.title}"?'
      - I have a question about the story {page.title}. Whose name is on it?
    testInstruction:
      - Look up the writer credited for {page.title}
      - Whose byline does {page.title} carry?
    check:
      answer: { query: "authors[id = $page.author].name" }
    solution:
      - *search
      - key: Enter
      - *edit
      - answer: { role: text, row: Author, nth: 2 }

  - name: ask-places
    start: /admin/
    values: { page: *event }
    instruction:
      - How many places does the event {page.title} have?
      - Check the number of places on {page.title} for me
      - 'What is in the Places field of "{page.title}"?'
      - A school is asking about {page.title}. How many people can attend?
    testInstruction:
      - What is the capacity of {page.title}?
      - Find out how many visitors we can take at {page.title}
    check: { answer: "{page.places}" }
    solution:
      - *search
      - key: Enter
      - *edit
      - answer: { role: spinbutton, name: Places }

  - name: count-drafts
    heldOut: true
    start: /admin/
    values:
      kind: [restored, goes on loan, joins the collection, under the microscope, back on display]
    instruction:
      - How many articles with {kind} in the title are still drafts?
      - Count the unpublished pages whose title ends in {kind}
      - 'Of the pages with "{kind}" in their title, how many are not live?'
      - Search the pages for {kind} and tell me the number of drafts among the results
    testInstruction:
      - I need to know how many of the stories headlined something {kind} have yet to be published
      - Among titles containing {kind}, what number of pages are offline?
    check:
      answer: { query: "$count(pages[$contains(title, $kind) and $not(live)])" }
    solution:
      - type: { name: Search all pages…, text: "{kind}" }
      - key: Enter
      - see: { role: link, contains: "{kind}" }
